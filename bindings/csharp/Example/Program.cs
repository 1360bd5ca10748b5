// Bakes a yard with a wall across it, finds a path, and walks a crowd. Halfway through, the wall
// is knocked down, and the crowd carries on in the new map.

using System.Numerics;
using Taut;

float[] square = [0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0];
const ulong Floor = 1, Wall = 2;

using var builder = new Builder("radius = 0.4");
builder.PutTriangles(Floor, square, [0, 1, 2, 0, 2, 3], Matrix4x4.CreateScale(40, 1, 30));
builder.PutObstacle(Wall, new Shape([new Vec3(20, 0, 0), new Vec3(20, 0, 26)], 0.3));
using var map = new NavMap(builder.Build().File);

var goal = new Vec3(34, 0, 6);
using var pathfinder = new Pathfinder(map);
NavPath path = pathfinder.Find(new Query(new Vec3(5, 0, 5), goal), stackalloc Vec3[64]);
Console.WriteLine($"{path.Status}, {path.Length:F2} long: {string.Join(" ", path.Corners.ToArray())}");

using var before = new World(map);
const int CrowdSize = 20;
for (int i = 0; i < CrowdSize; ++i) before.AddAgent(new Vec3(3 + i % 4, 0, 3 + i / 4));
before.Send(Selection.Everyone, goal);
for (int frame = 0; frame < 120; ++frame) before.Step(1.0 / 60);

// A game would go on stepping while this runs.
builder.Erase(Wall);
using var openMap = new NavMap(Task.Run(() => builder.Build()).Result.File);
using var world = new World(openMap);
world.TakeOver(before);

int arrivals = 0;
double seconds = 2;
for (; arrivals < CrowdSize && seconds < 60; seconds += 1.0 / 60) arrivals += StepAndCountArrivals(world);
Console.WriteLine($"{arrivals} of {CrowdSize} arrived in {seconds:F1} s");
return arrivals == CrowdSize ? 0 : 1;

static int StepAndCountArrivals(World world)
{
    int count = 0;
    foreach (AgentEvent happening in world.Step(1.0 / 60))
    {
        if (happening.Kind == EventKind.Arrived) ++count;
    }
    return count;
}
