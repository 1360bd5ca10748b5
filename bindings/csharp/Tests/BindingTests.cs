using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Taut.Tests;

// Tests that arguments, results, callbacks and errors cross between C# and the libraries. A test
// framework would have to come from NuGet, so each is a plain method.
internal static partial class BindingTests
{
    private static readonly Vec3 s_east = new(28, 17), s_west = new(13, 17);

    public static void RunAll()
    {
        Action[] tests =
        [
            StructsHaveTheFrozenSizes,
            AMapListsItsMarks,
            AQueryHeedsItsFilter,
            APathfinderAnswersItsOtherQuestions,
            MistakesThrow,
            ACrowdTakesOrdersAndIsSaved,
            HandlesMayBeDisposedOfInAnyOrder,
            CallbacksMayCallTheWorldAndThrow,
            AFrameMakesNoGarbage,
            ChunksGiveTheMapThatTheyWereCutFrom,
        ];
        foreach (Action test in tests)
        {
            test();
            Console.WriteLine($"ok    {test.Method.Name}");
        }
    }

    private static void Expect(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (!holds) throw new InvalidOperationException($"It is not so that {claim}");
    }

    private static T Thrown<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"No {typeof(T).Name} was thrown");
    }

    private static NavMap FlatMap(string settings = "radius = 0.5\n[profiles.man]\n[profiles.ogre]\nradius = 1")
    {
        using var builder = new Builder(settings);
        SameAnswers.PutFlatParts(builder);
        return new NavMap(builder.Build().File);
    }

    private static void Run(World world, int seconds)
    {
        for (int step = 0; step < 30 * seconds; ++step) world.Step(1.0 / 30);
    }

    [GeneratedRegex(@"sizeof\(taut_(\w+)\), \d+, (\d+)")]
    private static partial Regex FrozenSize();

    private static void StructsHaveTheFrozenSizes()
    {
        using var frozen = new StreamReader(Assembly.GetExecutingAssembly().GetManifestResourceStream("frozen_layouts")!);
        MatchCollection sizes = FrozenSize().Matches(frozen.ReadToEnd());
        Expect(sizes.Count > 40);
        foreach (GroupCollection size in sizes.Select(match => match.Groups))
        {
            string name = size[1].Value switch
            {
                "id" => "AgentId",
                "event" => "AgentEvent",
                var other =>
                other.Replace("_", "")
            };
            Type? Named(string fullName) =>
                typeof(NavMap).Assembly.GetType(fullName, throwOnError: false, ignoreCase: true);
            Type type = Named($"Taut.Interop.C{name}") ?? Named($"Taut.{name}")!;
            Expect($"{Marshal.SizeOf(type)}" == size[2].Value, $"{type} has {size[2]} bytes");
        }
    }

    private static void AMapListsItsMarks()
    {
        using NavMap map = FlatMap();
        Expect(map.Regions[1] is { Name: "marécage", Parent: 0 } && map.Regions[0].Children is [1] &&
            map.Terrains[(int)map.Regions[1].Terrain] == "mud");
        Expect(map.Gates[0] is { Name: "gate", StartsOpen: false } &&
            map.Links[0] is { OneWay: true, Cost: 9, Kind: LinkKind.Authored } && map.Nodes[0].Required);
        Expect(map.Profiles[(int)map.IdOf(NameKind.Profile, "OGRE")].Radius == 1);
        Expect(map.RegionContains(1, new(6, 6)) && map.Profile.RegionAt(new(6, 6)) == 1 &&
            map.Profile.HeightAt(new(99, 99)) == null);
        var painter = new NameCollector();
        map.Profile.Paint(painter);
        Expect(painter.Names.Contains("marécage"));
    }

    private static void AQueryHeedsItsFilter()
    {
        using NavMap map = FlatMap();
        using var pathfinder = new Pathfinder(map);
        Vec3[] corners = new Vec3[64], sliced = new Vec3[64];
        Expect(pathfinder.CanReach(new Query(s_east, s_west)) == Status.Unreachable);
        Expect(Math.Round(pathfinder.Distance(new Query(s_east, s_west) { Filter = { Keys = [0] } }).Length) == 15);
        var eastwards = new Query(new(2, 8), new(20, 3));
        NavPath path = pathfinder.Find(eastwards, corners, new PathLink[2]);
        Expect(path.Links is [{ Link: 0, From: 1 }] &&
            Math.Abs(map.Profile.LengthAlongGround(path)!.Value - path.Length) < 1e-6);
        Expect(pathfinder.CanReach(eastwards with { Filter = new() { BarredLinks = LinkKinds.Authored } }) == Status.Unreachable);
        Query byCamp = eastwards with { Via = new uint[] { 0, 0 } };
        NavPath whole = pathfinder.Find(byCamp, corners);
        pathfinder.Begin(byCamp);
        NavPath slice;
        do
        {
            GC.Collect();
            slice = pathfinder.Advance(1, sliced);
        } while (slice.Status == Status.InProgress);
        Expect(slice.Cost == whole.Cost && slice.Corners.SequenceEqual(whole.Corners, null));
    }

    private static void APathfinderAnswersItsOtherQuestions()
    {
        using NavMap map = FlatMap();
        using var pathfinder = new Pathfinder(map);
        var reach = new Reach { From = new(20, 10) };
        var distances = new Distance[2];
        Expect(pathfinder.Raycast(s_east, s_west) is { Blocked: true } &&
            pathfinder.Raycast(s_east, s_west, new() { Keys = [0] }) is { Blocked: false });
        Expect(pathfinder.Move(s_east, s_west) is { X: > 16.4 and < 16.6 } &&
            pathfinder.NearestWall(new(18, 17)) is { Distance: > 1.4 and < 1.6 });
        Expect(pathfinder.Distances(reach, [s_west, s_east], distances) &&
            distances is [{ Status: Status.Unreachable }, { Status: Status.Found }]);
        Expect(pathfinder.Nearest(reach, [s_west, s_east]) is { Index: 1 } &&
            pathfinder.Nearest(reach with { Within = 1 }, [s_east]) == null);
        Expect(pathfinder.RandomPoint(reach, 7) is { X: > 15 } &&
            pathfinder.PointAwayFrom(reach with { Within = 5 }, new(20, 8)) is { Y: > 12 });
    }

    private static void MistakesThrow()
    {
        using NavMap map = FlatMap(), other = FlatMap();
        var world = new World(map);
        Expect(Thrown<TautException>(() => world.StateOf(default)).Code == ErrorCode.StaleHandle);
        Expect(Thrown<TautException>(() => map.IdOf(NameKind.Gate, "gait")).Message.Contains("gait"));
        Expect(Thrown<TautException>(() => _ = new NavMap([1, 2, 3])).Code == ErrorCode.NotAMap);
        Expect(Thrown<TautException>(() => _ = new Builder("radious = 1")).Message.Contains("radious"));
        Thrown<ArgumentException>(() =>
            world.AddAgent(new AgentOptions { Position = s_east, Profile = other.Profile }));
        world.Dispose();
        Thrown<ObjectDisposedException>(() => world.Step(1));
        using var builder = new Builder();
        SameAnswers.PutFlatParts(builder);
        using Build build = builder.Begin();
        build.Cancel();
        Expect(Thrown<TautException>(() => build.Run()).Code == ErrorCode.Cancelled);
    }

    private static void ACrowdTakesOrdersAndIsSaved()
    {
        using NavMap map = FlatMap();
        using World world = new(map), twin = new(map);
        AgentId leader = world.AddAgent(new AgentOptions { Position = s_east, Speed = 5, Filter = { Keys = [0] } });
        AgentId ogre = world.AddAgent(new AgentOptions { Position = new(28, 13), Profile = map.Profiles[1] });
        Expect(world.Send(leader, s_west) == 1 && world.SetKeys(ogre, [0]) == 1 && world.Follow(ogre, leader, 1) == 1);
        Expect(world.Change(Selection.Everyone, new AgentChanges { Acceleration = 20 }) == 2);
        world.SetLinkRules(0, seconds: 1);
        twin.Restore(world.Save());
        Run(world, 10);
        var jobs = new ThreadPoolJobs();
        for (int step = 0; step < 300; ++step) twin.Step(1.0 / 30, jobs);
        Expect(world.Save().SequenceEqual(twin.Save()));
        Expect(world.States(new AgentState[4]) is [{ Activity: Activity.Arrived }, { Radius: 1 }] &&
            world.PathOf(ogre).Leader == leader);
        var found = new AgentId[2];
        Expect(world.FindAgents(new Shape([s_west], 0.6), found) == 1 && found[0] == leader);
        ObstacleId crate = world.AddObstacle(new Shape([new(5, 5), new(6, 6)], 0.3), Pass.Vault, 4);
        Expect(world.ObstacleOf(crate, new Vec3[1]) is { PointCount: 2, VaultCost: 4, Shape.Points.Length: 1 });
    }

    private static void HandlesMayBeDisposedOfInAnyOrder()
    {
        NavMap map = FlatMap();
        var world = new World(map);
        using var pathfinder = new Pathfinder(world);
        world.SetOpen(0, true);
        map.Dispose();
        world.Dispose();
        Thrown<ObjectDisposedException>(() => world.Step(1));
        Thrown<ObjectDisposedException>(() => _ = new World(map));
        using NavMap overItsMemory = FlatMap("radius = 0.1");
        Expect(Math.Round(pathfinder.Distance(new Query(s_east, s_west)).Length) == 15);
    }

    private static void CallbacksMayCallTheWorldAndThrow()
    {
        using NavMap map = FlatMap("""
            requirements.tired.limit = { default = 9 }
            tactics = [{ name = "rest?", test = "tired", yes = "rest", no = "go" }, { name = "rest", move = "wait" }, { name = "go", move = "follow" }]
            """);
        using var world = new World(map);
        world.Provide("tired", (agent, node) => world.StateOf(agent).Position.X > node.Attribute("limit"));
        AgentId walker = world.AddAgent(new Vec3(1, 6));
        WatchId watch = world.Watch(Selection.InRegion(1), new Alarm());
        world.Send(walker, new(14, 6));
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Expect(Thrown<TimeoutException>(() => Run(world, 5)).Message == $"{walker} is in 1");
        world.DropWatch(watch);
        Run(world, 5);
        Expect(world.StateOf(walker).Position.X is > 9 and < 11);
    }

    private static void AFrameMakesNoGarbage()
    {
        using NavMap map = FlatMap();
        using var world = new World(map);
        using var pathfinder = new Pathfinder(world);
        for (ulong seed = 0; seed < 50; ++seed) world.AddAgent(map.Profile.RandomPoint(seed));
        var states = new AgentState[50];
        var corners = new Vec3[64];
        int eventCount = 0;
        long BytesOfFrames()
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (ulong frame = 0; frame < 100; ++frame)
            {
                Vec3 goal = map.Profile.RandomPoint(frame);
                world.Send(world.States(states)[(int)frame % 50].Id, goal, new GoalOptions { Partial = true });
                foreach (AgentEvent happening in world.Step(0.1)) ++eventCount;
                pathfinder.Find(new Query(s_east, goal), corners);
                pathfinder.Raycast(s_east, goal);
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        BytesOfFrames();
        Expect(BytesOfFrames() == 0 && eventCount > 0);
    }

    private static void ChunksGiveTheMapThatTheyWereCutFrom()
    {
        using Builder whole = new(), streamed = new();
        whole.PutTriangles(1, [0, 0, 0, 0, 0, 1, 1, 0, 0], [0, 1, 2],
            System.Numerics.Matrix4x4.CreateScale(90, 1, 20) * System.Numerics.Matrix4x4.CreateTranslation(5, 2, 7));
        for (int x = 0; x < 2; ++x) streamed.PutChunk((ulong)x, whole.BuildChunk(64, x, 0).File);
        Built built = streamed.Build();
        Expect(built.TilesBuilt == 0 && built.File.SequenceEqual(whole.Build().File));
        using var map = new NavMap(built.File);
        Expect(map.Profile.Low is { X: > 5 and < 6, Y: > 1.99 and < 2.01, Z: > 7 and < 8 } && streamed.Erase(1) &&
            !streamed.Erase(1));
    }

    private sealed class NameCollector : IPainter
    {
        public List<string> Names { get; } = [];

        public void Label(Vec3 centre, string name, Ink ink) => Names.Add(name);
    }

    private sealed class Alarm : IWatcher
    {
        public void Entered(Crossing crossing) =>
            throw new TimeoutException($"{crossing.Agent} is in {crossing.Region}");
    }
}
