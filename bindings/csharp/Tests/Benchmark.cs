using System.Diagnostics;
using System.Text.Json.Nodes;

namespace Taut.Tests;

// Times the queries that taut-bench timed in C++.
internal static class Benchmark
{
    public static void Run(string folder)
    {
        Console.WriteLine($"{"level",-32}{"C#, µs",10}{"C++, µs",10}{"ratio",8}");
        foreach (string file in Directory.GetFiles(folder, "*.json").Order())
        {
            JsonNode level = JsonNode.Parse(File.ReadAllText(file))!;
            using var map = new NavMap(File.ReadAllBytes(Path.ChangeExtension(file, ".taut")));
            (Vec3, Vec3)[] trips = [.. level["queries"]!.AsArray().Select(ends =>
                (PointOf(ends![0]!), PointOf(ends[1]!)))];
            double ours = MicrosecondsEach(map, trips), native = (double)level["native"]!["query_us"]!;
            Console.WriteLine($"{Path.GetFileNameWithoutExtension(file),-32}{ours,10:G3}{native,10:G3}{ours / native,8:F2}");
        }
    }

    private static Vec3 PointOf(JsonNode numbers) => new((double)numbers[0]!, (double)numbers[1]!, (double)numbers[2]!);

    // This is the median of nine rounds, after half a second in which .NET compiles the code fully.
    private static double MicrosecondsEach(NavMap map, (Vec3 From, Vec3 To)[] trips)
    {
        using var world = new World(map, new WorldOptions { MaxAgents = 0, MaxObstacles = 0 });
        using var pathfinder = new Pathfinder(world);
        var corners = new Vec3[pathfinder.MostCorners];
        double Round()
        {
            long start = Stopwatch.GetTimestamp();
            foreach ((Vec3 from, Vec3 to) in trips) pathfinder.Find(new Query(from, to), corners);
            return Stopwatch.GetElapsedTime(start).TotalMicroseconds / trips.Length;
        }
        for (var clock = Stopwatch.StartNew(); clock.Elapsed.TotalSeconds < 0.5;) Round();
        return Enumerable.Range(0, 9).Select(_ => Round()).Order().ElementAt(4);
    }
}
