// Usage: Tests                                       Runs the tests.
//        Tests hash MAP...                           As tests/portable/hash.cpp.
//        Tests bake SETTINGS LEVEL.obj OUTPUT.taut   As tests/portable/bake.cpp.
//        Tests bench FOLDER                          Times the levels that `taut-bench --export FOLDER` wrote.

using Taut.Tests;

switch (args)
{
    case ["hash", .. var maps]:
        foreach (string map in maps) Console.WriteLine($"{SameAnswers.HashOf(map):x16}");
        break;
    case ["bake", var settings, var level, var output]:
        File.WriteAllBytes(output, SameAnswers.Bake(settings, level));
        break;
    case ["bench", var folder]:
        Benchmark.Run(folder);
        break;
    default:
        BindingTests.RunAll();
        break;
}
