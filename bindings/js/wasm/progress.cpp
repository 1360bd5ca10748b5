// A module has one thread, so no other can ask how a build is going. This job system runs the
// pieces in turn, and lets JavaScript look between them.

#include "taut/builder.h"

// The package's offsets are those of pointers of 4 bytes, which only this build can prove.
#include "tests/runtime/c/frozen_layouts.inc"

extern "C" {

__attribute__((import_module("taut"), import_name("betweenPieces"))) void js_between_pieces();

__attribute__((export_name("reportingJobs"))) const taut_job_system* reporting_jobs() {
    static const taut_job_system jobs{[](void* /*context*/, uint32_t count, taut_job job) {
                                          for (uint32_t piece = 0; piece < count; ++piece) {
                                              job.function(job.context, piece);
                                              js_between_pieces();
                                          }
                                      },
                                      nullptr};
    return &jobs;
}
}
