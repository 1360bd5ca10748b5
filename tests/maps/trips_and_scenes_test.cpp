// Tests the readers of query files, crowd scenes and traces.

#include "maps/scenes/query_file.hpp"
#include "maps/scenes/scene.hpp"
#include "maps/scenes/trace.hpp"
#include "tests/support/levels.hpp"

namespace taut::test {
namespace {

using testing::HasSubstr;

TEST(QueryFiles, AreTheSameHoweverTheRowsAreSaved) {
    const std::vector<maps::QueryEnds> wanted{{{1.5, -2}, {3, 40}}};
    for (const char* text :
         {"1.5 -2 3 40", "  +1.5\t-2  3 4e1\r\n\r\n", "1.5,-2,3,40,,\n,,,\n", "1.5, -2, 3, 40",
          "1.5,-2 3,40", "# trips\nstart x;start y;goal x;goal y\n1.5;-2;3;40",
          "\"1.5\",\"-2\",\"3\",\"40\"", "My trips\nsx,sy,gx,gy\r1.5,-2,3,40"}) {
        EXPECT_EQ(maps::parse_query_file(text), wanted) << text;
    }
}

TEST(QueryFiles, MayNameTheirColumnsInAnyOrderAmongOthers) {
    for (const char* text :
         {"x1,x2,y1,y2\n1,3,2,4", "x1 y1 x0 y0\n3 4 1 2",
          "goalY;GoalX;Start X (m);START_Y\n4;3;1;2",
          "index,name,to_x,to_y,from_x,from_y,note\n7,\"hall, then \"\"keep\"\"\",3,4,1,2,",
          "Trips\n,sx,sy,gx,gy,2024\n0,1,2,3,4,a long way; round", "# gx gy sx sy\n3 4 1 2",
          "id\tsx\tsy\tgx\tgy\tcost\n\t1\t2\t3\t4\t9", "#,x,y,target.x,target.y\n7,1,2,3,4",
          "# columns: sx sy gx gy\n1 2 3 4", "x,y,x,y\n1,2,3,4"})
        EXPECT_EQ(maps::parse_query_file(text), (std::vector<maps::QueryEnds>{{{1, 2}, {3, 4}}}))
            << text;
    EXPECT_EQ(maps::parse_query_file("gz,sz,sx,gx,sy,gy\n6,3,1,4,2,5"),
              (std::vector<maps::QueryEnds>{{{1, 2, 3}, {4, 5, 6}}}));
}

TEST(QueryFiles, UseCellCentresInAGridScenarioAndPointsInAMeshScenario) {
    EXPECT_EQ(maps::parse_query_file("version 1.0\n3 my maps/a.map 9 9 1 2 3 4 5.5"),
              (std::vector<maps::QueryEnds>{{{1.5, 2.5}, {3.5, 4.5}}}));
    EXPECT_EQ(maps::parse_query_file("version 1\n3\ta.MESH\t9\t9\t1\t2\t3\t4\t5.5"),
              (std::vector<maps::QueryEnds>{{{1, 2}, {3, 4}}}));
}

TEST(QueryFiles, AreRefusedWhenAmbiguous) {
    const auto error_for = [](std::string_view text) {
        return complaint_of([&] { maps::parse_query_file(text); });
    };
    EXPECT_THAT(error_for("1 2 3 4\n1 2 3"), HasSubstr("line 2: a row is 4 numbers"));
    EXPECT_THAT(error_for("1,5;2,5;3,5;4,5"), HasSubstr("decimal point"));
    EXPECT_THAT(error_for("1,5 2,5 3,5 4,5\n1 2 3 4"), HasSubstr("decimal point"));
    EXPECT_THAT(error_for("1,2,3,4\n#DIV/0!,2,3,4"),
                HasSubstr("line 2: a coordinate must be a number"));
    EXPECT_THAT(error_for("1,,3,4"), HasSubstr("must be a number"));
    EXPECT_THAT(error_for("1 2 nan 4"), HasSubstr("must be a number"));
    EXPECT_THAT(error_for("homex,workx,homey,worky\n1,2,3,4"), HasSubstr("order"));
    EXPECT_THAT(error_for("sx,sy,gx,gy,start_x\n1,2,3,4,5"), HasSubstr("the same coordinate"));
    EXPECT_THAT(error_for("sx,sy,sz,gx,gy\n1,2,3,4,5"), HasSubstr("a z for only one"));
    EXPECT_THAT(error_for("id,sx,sy,gx,gy\n1,2,5,3,4,5"), HasSubstr("has 6 columns"));
    EXPECT_THAT(error_for("id sx sy gx gy cost\n1 2 3 4 5"), HasSubstr("has 5 columns"));
    EXPECT_THAT(error_for("# nothing"), HasSubstr("no queries"));
}

TEST(Scenes, GiveAgentsAndAWholeNumberOfSteps) {
    const maps::Scene scene = maps::parse_scene(R"({"step": 0.0166666, "duration": 1, "events": [],
        "agents": [{"from": [1, 2], "To": [3, 4], "speed": 2}, {"from": [5, 6], "fixed": true}]})");
    EXPECT_EQ(scene.step_count(), 60);
    ASSERT_EQ(scene.agents.size(), 2);
    EXPECT_EQ(scene.agents[0].to, (maps::Position{3, 4}));
    EXPECT_EQ(scene.agents[0].speed, 2);
    EXPECT_TRUE(scene.agents[1].fixed);
}

TEST(Scenes, NameTheAgentAndTheCause) {
    const auto error_for = [](std::string_view agent, std::string_view duration = "1") {
        return complaint_of([&] {
            maps::parse_scene(
                fmt::format(R"({{"duration": {}, "agents": [{}]}})", duration, agent));
        });
    };
    EXPECT_THAT(error_for(R"({"from": [1, 2], "sped": 1})"),
                HasSubstr("agent 0: there is no key \"sped\""));
    EXPECT_THAT(error_for(R"({"from": [1, 2], "speed": 0})"), HasSubstr("\"speed\" must be from"));
    EXPECT_THAT(error_for(R"({"to": [1, 2]})"), HasSubstr("\"from\" is missing"));
    EXPECT_THAT(error_for(R"({"from": [1, 2], "to": [1, 2], "fixed": true})"), HasSubstr("fixed"));
    EXPECT_THAT(error_for(R"({"from": [1, 2]})", "1e9"), HasSubstr("limit"));
}

TEST(Scenes, GiveOrdersAndTheRulesOfLinks) {
    const maps::Scene scene = maps::parse_scene(R"({"duration": 1,
        "agents": [{"from": [1, 2], "follow": 1, "stop_within": 1.5},
                   {"from": [3, 4], "velocity": [-1, 0.5]},
                   {"from": [5, 6], "to": [7, 8], "partial": true, "priority": -3, "hold": false},
                   {"from": [7, 8], "hold": true}],
        "links": {"ladder": {"capacity": 2, "seconds": 0.5}, "jump": {"seconds": 0}}})");
    ASSERT_EQ(scene.agents.size(), 4);
    EXPECT_EQ(scene.agents[0].follow, 1);
    EXPECT_EQ(scene.agents[0].stop_within, 1.5);
    EXPECT_EQ(scene.agents[1].velocity, (maps::Position{-1, 0.5}));
    EXPECT_TRUE(scene.agents[2].partial);
    EXPECT_EQ(scene.agents[2].priority, -3);
    EXPECT_FALSE(scene.agents[2].hold);
    EXPECT_TRUE(scene.agents[3].hold);
    EXPECT_EQ(scene.links.at("ladder").capacity, 2);
    EXPECT_EQ(scene.links.at("ladder").seconds, 0.5);
    EXPECT_EQ(scene.links.at("jump").capacity, std::nullopt);
}

TEST(Scenes, RefuseOrdersThatMakeNoSense) {
    for (const auto& [keys, message] : {
             std::pair(R"("to": [1, 2], "follow": 0)", R"(both "to" and "follow")"),
             {R"("to": [1, 2], "velocity": [1, 0])", R"(both "to" and "velocity")"},
             {R"("follow": 0, "hold": true)", R"(both "follow" and "hold")"},
             {R"("hold": true, "fixed": true)", R"(both "hold" and "fixed")"},
             {R"("velocity": [1, 0], "speed": 2)", R"(takes no "speed")"},
             {R"("velocity": 3)", R"("velocity")"},
             {R"("stop_within": 1)", R"("stop_within" needs)"},
             {R"("to": [1, 2], "stop_within": -1)", "from 0 to 1e9, not -1"},
             {R"("follow": 0, "partial": true)", R"("partial" needs)"},
             {R"("follow": 1)", "cannot follow itself"},
             {R"("follow": 2)", "numbered from 0 to 1"},
             {R"("follow": -1)", "whole number"},
             {R"("priority": 0.5)", "whole number"},
             {R"("priority": 3e9)", "whole number"},
             {R"("hold": "yes")", "true or false"},
         }) {
        const std::string text = fmt::format(
            R"({{"duration": 1, "agents": [{{"from": [0, 0]}}, {{"from": [1, 1], {}}}]}})", keys);
        EXPECT_THAT(complaint_of([&] { maps::parse_scene(text); }),
                    testing::AllOf(HasSubstr("agent 1: "), HasSubstr(message)));
    }
}

TEST(Scenes, RefuseBadRulesForLinks) {
    for (const auto& [links, message] : {
             std::pair("[]", R"("links" must be an object)"),
             {R"({"a": 2})", R"(link "a": it must be an object)"},
             {R"({"a": {"capacity": 0}})", R"(link "a": "capacity" must be a whole number from 1)"},
             {R"({"a": {"seconds": -1}})", R"(link "a": "seconds" must be from 0)"},
             {R"({"a": {"time": 1}})", R"(there is no key "time")"},
             {R"({"a": {}, "A": {}})", "twice"},
         }) {
        const std::string text =
            fmt::format(R"({{"duration": 1, "agents": [{{"from": [0, 0]}}], "links": {}}})", links);
        EXPECT_THAT(complaint_of([&] { maps::parse_scene(text); }), HasSubstr(message));
    }
}

TEST(Traces, GiveALineForEachAgent) {
    EXPECT_EQ(maps::parse_trace("Time;Agent;X;Y\r\n0;0;1;2\r\n0;1;5;5\r\n1;0;3;4\r\n"),
              (std::vector<maps::Line>{{{1, 2}, {3, 4}}, {{5, 5}}}));
    EXPECT_THAT(complaint_of([] { maps::parse_trace("x,y\n1,2"); }), HasSubstr("heading"));
    EXPECT_THAT(complaint_of([] { maps::parse_trace("time,agent;x,y\n1;2"); }),
                HasSubstr("heading"));
}

} // namespace
} // namespace taut::test
