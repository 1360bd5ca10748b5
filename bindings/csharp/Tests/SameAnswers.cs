using System.Globalization;
using System.Numerics;

namespace Taut.Tests;

// Does through the binding what the programs in tests/portable do, so that scripts/check-bindings can compare the
// answers.
internal static class SameAnswers
{
    public static ulong HashOf(string file)
    {
        using var map = new NavMap(File.ReadAllBytes(file));
        var hash = new Hash();
        foreach (Profile profile in map.Profiles) AddPaths(hash, map, profile);
        AddCrowd(hash, map);
        return hash.Value;
    }

    public static byte[] Bake(string settings, string level)
    {
        using var builder = new Builder(settings);
        if (level == "-") PutFlatParts(builder);
        else PutObj(builder, level);
        return builder.Build(new ThreadPoolJobs()).File;
    }

    // A wall divides this level, with a closed gate and a one-way rope.
    public static void PutFlatParts(Builder builder)
    {
        builder.PutFlatLevel(0, new FlatLevel
        {
            Floors = { new Vec3[][] { [new(0, 0), new(31, 1), new(30, 20), new(-1, 19)] } },
            Obstacles = { new Shapes { Lines = { new Vec3[] { new(15, -1), new(16, 14) } }, Thickness = 0.2 } },
        });
        builder.PutMarks(1, new LevelMarks
        {
            Regions = { new RegionMark { Name = "marécage", Terrain = "mud",
                Polygons = { new Vec3[][] { [new(3, 3), new(12, 5), new(6, 17)] } } } },
            Doors = { new DoorMark { Name = "gate", Shapes = { Lines = { new Vec3[] { new(16, 14), new(16, 21) } } },
                StartsClosed = true } },
            Links = { new LinkMark { Name = "rope", From = new(13, 2), To = new(18, 2), Cost = 9, OneWay = true } },
            Nodes = { new NodeMark { Name = "camp", At = new(2, 17), Required = true } },
        });
        builder.PutObstacle(2, new Shape([new(23, 9)], 2));
    }

    private static void PutObj(Builder builder, string file)
    {
        List<float> vertices = [];
        List<int> indices = [];
        foreach (string[] words in File.ReadLines(file).Select(line =>
            line.Split(' ', StringSplitOptions.RemoveEmptyEntries)))
        {
            if (words is ["v", .. var numbers]) vertices.AddRange(numbers.Select(number =>
                (float)double.Parse(number, CultureInfo.InvariantCulture)));
            if (words is not ["f", .. var corners]) continue;
            int[] face = [.. corners.Select(corner =>
                int.Parse(corner.Split('/')[0], CultureInfo.InvariantCulture) - 1)];
            for (int i = 2; i < face.Length; ++i) indices.AddRange([face[0], face[i - 1], face[i]]);
        }
        builder.PutTriangles(0, vertices.ToArray(), indices.ToArray());
    }

    private static void AddPaths(Hash hash, NavMap map, Profile profile)
    {
        using var pathfinder = new Pathfinder(profile);
        var corners = new Vec3[pathfinder.MostCorners];
        for (ulong seed = 0; seed < 600; seed += 2)
        {
            TerrainCost[] costs = [new()
            {
                Terrain = (uint)map.Terrains.Count - 1,
                Rate = seed % 4 == 0
                ? 1 : 0.25 + seed % 7
            }];
            var query = new Query(profile.RandomPoint(seed), profile.RandomPoint(seed + 1))
            {
                Partial = true,
                Filter = { Costs = costs }
            };
            NavPath path = pathfinder.Find(query, corners);
            hash.Add(path.Cost);
            foreach (Vec3 corner in path.Corners) hash.Add(corner);
        }
    }

    private static void AddCrowd(Hash hash, NavMap map)
    {
        using var world = new World(map);
        List<AgentId> agents = [];
        for (ulong seed = 0; seed < 60; ++seed)
        {
            Profile profile = map.Profiles[(int)seed % map.Profiles.Count];
            agents.Add(world.AddAgent(new AgentOptions { Position = profile.RandomPoint(seed), Profile = profile }));
            TryTo(() => world.Send(agents[^1], profile.RandomPoint(seed + 100)));
        }
        for (int step = 0; step < 600; ++step)
        {
            if (step % 100 == 50)
            {
                hash.Add(world.AddObstacle(new Shape([map.Profile.RandomPoint((ulong)step)], 0.5),
                    (Pass)(step % 3)).Slot);
                TryTo(() => world.SetOpen(0, step % 200 == 50));
            }
            int eventCount = 0;
            foreach (AgentEvent _ in world.Step(1.0 / 30)) ++eventCount;
            hash.Add(eventCount);
            foreach (AgentId agent in agents) hash.Add(world.StateOf(agent).Position);
        }
    }

    // The C++ program takes no notice of an order that is refused.
    private static void TryTo(Action order)
    {
        try
        {
            order();
        }
        catch (TautException)
        {
        }
    }

    private sealed class Hash
    {
        public ulong Value { get; private set; } = 0xCBF29CE484222325;

        public void Add(double number) =>
            Value = BitOperations.RotateLeft(Value ^ BitConverter.DoubleToUInt64Bits(number), 29) * 0x100000001B3;

        public void Add(Vec3 point)
        {
            foreach (double number in new[] { point.X, point.Y, point.Z }) Add(number);
        }
    }
}
