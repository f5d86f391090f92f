/* Long GPU work is done in slices: each call of an `advance` function does at most one, and says where it stands. */
#pragma once

enum step {
    STEP_DONE,
    STEP_WORKED,  /* a slice has been handed to the GPU; call again */
    STEP_WAITING, /* for a worker thread or the shader compiler */
    STEP_FAILED,
};

/* Returns from the calling function unless this stage is complete. */
#define STEP_THROUGH(stage)                                                                                            \
    do {                                                                                                               \
        enum step step_ = (stage);                                                                                     \
        if (step_ != STEP_DONE)                                                                                        \
            return step_;                                                                                              \
    } while (0)
