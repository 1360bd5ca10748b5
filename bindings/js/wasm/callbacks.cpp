// JavaScript cannot make a C function pointer. So these structs point to functions that the module
// imports, and src/interop/runtime.ts supplies. A context is a number that stands for a JavaScript
// object.

#include "taut/taut.h"

#define TAUT_IMPORT(name) __attribute__((import_module("taut"), import_name(name)))
#define TAUT_EXPORT(name) __attribute__((export_name(name)))

extern "C" {

TAUT_IMPORT("mayEnter") taut_bool js_may_enter(void* context, const taut_crossing* crossing);
TAUT_IMPORT("entered") void js_entered(void* context, const taut_crossing* crossing);
TAUT_IMPORT("left") void js_left(void* context, const taut_crossing* crossing);
TAUT_IMPORT("holds")
taut_bool js_holds(void* context, taut_agent_id agent, const taut_tactics_node* node);
TAUT_IMPORT("triangle") void js_triangle(void* context, const taut_vec3* three, taut_ink ink);
TAUT_IMPORT("line") void js_line(void* context, const taut_vec3* two, taut_ink ink);
TAUT_IMPORT("disc")
void js_disc(void* context, const taut_vec3* centre, double radius, taut_ink ink);
TAUT_IMPORT("label")
void js_label(void* context, const taut_vec3* centre, const char* name, taut_ink ink);

TAUT_EXPORT("makeWatcher") void make_watcher(taut_watcher* watcher, void* context) {
    *watcher = {js_may_enter, js_entered, js_left, context};
}

TAUT_EXPORT("makeRequirement") void make_requirement(taut_requirement* requirement, void* context) {
    *requirement = {js_holds, context};
}

TAUT_EXPORT("makePainter") void make_painter(taut_painter* painter, void* context) {
    *painter = {js_triangle, js_line, js_disc, js_label, context};
}
}
