#include "control/command.h"

#include "base/suggest.h"
#include "control/editor/command_mask.h"
#include "control/input/pointing.h"
#include "control/reports/preview.h"
#include "control/reports/reading.h"
#include "control/reports/report.h"
#include "control/reports/watch.h"
#include "control/review/review.h"
#include "control/tasks/browse.h"
#include "control/tasks/cutout.h"
#include "control/tasks/photo.h"
#include "control/tasks/recorder.h"
#include "control/tasks/tasks.h"
#include "control/wearer/wearer.h"

#define CANNOT_FAIL struct error *err G_GNUC_UNUSED

static bool run_open(struct call *call, struct error *err)
{
    return call->is_deferred = tasks_open(call->stage, call->ticket, call->arguments[0], NULL, err);
}

static bool run_cancel(struct call *call, struct error *err)
{
    if (!call->stage->content)
        return error_set(err, "the first dataset is still loading, and there is nothing else to show; quit ends it");
    call->value = json_integer(tasks_cancel(call->stage, "cancelled"));
    return true;
}

static bool run_screenshot(struct call *call, struct error *err)
{
    return call->is_deferred =
               tasks_screenshot(call->stage, call->ticket, call->arguments[0], &call->stage->scene, err);
}

static bool run_datasets(struct call *call, struct error *err)
{
    return call->is_deferred = browse_start(call->stage, call->ticket, call->arguments[0], err);
}

static bool run_status(struct call *call, CANNOT_FAIL)
{
    call->value = report_status(call->stage);
    return true;
}

static bool run_histogram(struct call *call, CANNOT_FAIL)
{
    call->value = report_histogram(call->stage);
    return true;
}

static bool run_describe(struct call *call, CANNOT_FAIL)
{
    call->value = command_describe(call->stage->bindings);
    return true;
}

static bool run_watch(struct call *call, CANNOT_FAIL)
{
    server_subscribe(call->stage->server, call->ticket);
    watch_refresh(call->stage->watch);
    reading_refresh(call->stage->reading);
    review_refresh(call->stage->review);
    return true;
}

static bool run_quit(struct call *call, CANNOT_FAIL)
{
    call->stage->is_quitting = true;
    return true;
}

const struct command commands[] = {
    {"set", "NAME VALUE [over SECONDS]", "setting", 2, 4, command_set, "Change a setting, at once or smoothly",
     FOR_ALL},
    {"get", "NAME", "setting", 1, 1, command_get, "Give a setting's value, in a form that set accepts",
     FOR_OSC | ONLY_REPORTS},
    {"step", "NAME [COUNT]", "setting", 1, 2, command_step,
     "Go to the next choice, or move a number or level; a negative count goes back", FOR_ALL},
    {"reset", "[NAME]", "setting", 0, 1, command_reset,
     "Restore a setting, a group such as camera, or the whole look and camera, as the dataset has them", FOR_ALL},
    {"open", "SOURCE", "source", 1, 1, run_open,
     "Switch dataset or start a show; replies when it is on display or has failed", FOR_ALL},
    {"go", "", "none", 0, 0, command_go, "Start the standby cue; with no show, go to the next source", FOR_ALL},
    {"back", "", "none", 0, 0, command_back, "Start the cue before this one; with no show, go to the previous source",
     FOR_ALL},
    {"cue", "N [at SECONDS]", "none", 1, 3, command_cue,
     "Move to the start of a cue, or cut to a moment in it or to its end", FOR_ALL},
    {"pause", "[on/off]", "none", 0, 1, command_pause, "Stop or resume the show's clock", FOR_ALL},
    {"rejoin", "", "none", 0, 0, command_rejoin, "Return smoothly to the script, where it was left", FOR_ALL},
    {"blackout", "[on/off]", "none", 0, 1, command_blackout, "Cut to black, or fade back up", FOR_OSC},
    {"panic", "", "none", 0, 0, command_panic, "Fade to the safe picture", FOR_OSC},
    {"record", "[TITLE]", "none", 0, 100, command_record, "Save the present state as a cue", FOR_OPERATOR},
    {"bookmark", "[NAME]", "none", 0, 100, command_bookmark,
     "Save the present state by name, as a cue of this dataset's bookmarks", ONLY_REPORTS},
    {"bookmarks", "", "none", 0, 0, command_bookmarks, "List this dataset's bookmarks", ONLY_REPORTS},
    {"recall", "NAME", "none", 1, 100, command_recall, "Restore a bookmark; replies when it is on display", FOR_OSC},
    {"review", "[FILE]", "file", 0, 1, command_review, "Start a review of the sources, or take it up where it was left",
     FOR_OPERATOR},
    {"next", "", "none", 0, 0, command_next, "Go to the next source in the list", FOR_ALL},
    {"previous", "", "none", 0, 0, command_previous, "Go to the source before this one", FOR_ALL},
    {"source", "ID/first/last", "none", 1, 1, command_source, "Go to a source, or to an end of the list", FOR_ALL},
    {"field", "[on/off]", "none", 0, 1, command_field,
     "Show the whole field, or return to the source in hand; alone, it toggles", FOR_ALL},
    {"verdict", "real/artefact/edit/none [for ID] [NOTE]", "none", 1, 500, command_verdict,
     "Record a verdict on the source on display, and go to the next; replies once it is on disk", FOR_OPERATOR},
    {"judge", "real/artefact/edit/none [for ID] [NOTE]", "none", 1, 500, command_judge,
     "The same for a key: it is refused until the source has been on display for 0.3 s", FOR_OPERATOR},
    {"note", "[for ID] TEXT", "none", 1, 500, command_note, "Record a note on a source, and stay there", FOR_OPERATOR},
    {"sort", "[COLUMN [down]]", "none", 0, 2, command_sort, "Order the list of sources; alone, as its file has it",
     FOR_OPERATOR},
    {"filter", "[EXPRESSION]", "none", 0, 500, command_filter,
     "Narrow the list, as with f_sum > 2 and verdict = none; alone, it lists all", FOR_OPERATOR},
    {"sources", "[FIRST [COUNT]]", "none", 0, 2, command_sources, "Report a page of the list", ONLY_REPORTS},
    {"card", "", "none", 0, 0, command_card, "Report the source in hand, and what it measures", ONLY_REPORTS},
    {"export", "[FILE]", "file", 0, 1, command_export,
     "Save the catalogue with its verdicts and measures, as .xml, .vot or .csv", ONLY_REPORTS},
    {"show", "", "none", 0, 0, command_show, "Report the show's cues", ONLY_REPORTS},
    {"end", "", "none", 0, 0, command_end, "Leave the show, and keep the picture", FOR_OSC},
    {"cancel", "", "none", 0, 0, run_cancel, "Stop loading, and keep what is on display", FOR_OSC},
    {"screenshot", "FILE.png", "file", 1, 1, run_screenshot, "Save an exact picture that shows every earlier command",
     ONLY_REPORTS},
    {"save-crop", "FILE.fits [mask]", "file", 1, 2, command_save_crop,
     "Save the cropped part of the cube, or of its mask, as a new FITS file", ONLY_REPORTS},
    {"snapshot", "", "none", 0, 0, command_snapshot, "Save a picture of what is being looked at, named by the time",
     ONLY_REPORTS},
    {"point", "[X Y]", "none", 0, 2, command_point,
     "Put the cursor on the brightest voxel at a place in the picture, by default its middle", FOR_OPERATOR},
    {"paint", "[X Y Z] [RADIUS]", "none", 0, 4, command_paint,
     "Add a ball of voxels to the mask, by default at the cursor", FOR_OPERATOR},
    {"erase", "[X Y Z] [RADIUS]", "none", 0, 4, command_erase,
     "Take a ball of voxels out of the mask, by default at the cursor", FOR_OPERATOR},
    {"grow", "[X Y Z] [LEVEL]", "none", 0, 4, command_grow,
     "Add to the mask all that is joined to a seed above a level, by default the cursor and threshold.min",
     FOR_OPERATOR},
    {"merge", "[ID...]", "none", 0, 100, command_merge,
     "Join the mask's sources to the first; one alone, by default that at the cursor, joins the one in hand",
     FOR_OPERATOR},
    {"delete", "[ID...]", "none", 0, 100, command_delete, "Take sources out of the mask, by default the one in hand",
     FOR_OPERATOR},
    {"mask-undo", "", "none", 0, 0, command_mask_undo, "Undo the last edit of the mask", FOR_OPERATOR},
    {"mask-redo", "", "none", 0, 0, command_mask_redo, "Redo an edit of the mask", FOR_OPERATOR},
    {"mask-revert", "", "none", 0, 0, command_mask_revert, "Return to the mask as its file has it; this can be undone",
     FOR_OPERATOR},
    {"save-mask", "[FILE.fits]", "file", 0, 1, command_save_mask,
     "Save the edited mask as a new file, by default beside the original", ONLY_REPORTS},
    {"recentre", "", "none", 0, 0, command_recentre, "Bring the cube back in front of the viewer, at its usual size",
     FOR_ALL},
    {"preview", "[WxH]", "none", 0, 1, command_preview, "Report a thumbnail of what the audience sees", ONLY_REPORTS},
    {"datasets", "[FOLDER]", "file", 0, 1, run_datasets, "List the datasets on offer, or those in a folder",
     ONLY_REPORTS},
    {"status", "", "none", 0, 0, run_status, "Report the frame rate, the display and the dataset",
     FOR_OSC | ONLY_REPORTS},
    {"reading", "", "none", 0, 0, command_reading, "Report the voxel under the cursor, and the spectrum through it",
     ONLY_REPORTS},
    {"histogram", "", "none", 0, 0, run_histogram, "Report how the voxels' values are distributed", ONLY_REPORTS},
    {"describe", "", "none", 0, 0, run_describe, "Report the tables of settings, commands and keys", ONLY_REPORTS},
    {"watch", "", "none", 0, 0, run_watch, "Receive events from now on", ONLY_REPORTS},
    {"fullscreen", "[on/off]", "none", 0, 1, command_fullscreen,
     "Fill the screen that the window is on; alone, it toggles", FOR_OSC},
    {"unattended", "[on/off]", "none", 0, 1, command_unattended,
     "Leave what is on display to run by itself for visitors; alone, it toggles", FOR_OSC},
    {"quit", "", "none", 0, 0, run_quit, "End the renderer", FOR_OPERATOR},
    {0},
};

const struct command *command_find(const char *name, struct error *err)
{
    struct suggestion suggestion = {.typed = name};
    for (const struct command *command = commands; command->name; command++) {
        if (strcmp(command->name, name) == 0)
            return command;
        suggestion_offer(&suggestion, command->name);
    }
    suggestion_refuse(&suggestion, "command", err);
    return NULL;
}

const struct command *command_match(char *const *words, struct error *err)
{
    const struct command *command = command_find(words[0], err);
    int count = (int)g_strv_length((char **)words) - 1;
    if (!command || (count >= command->least_words && count <= command->most_words))
        return command;
    error_set(err, "usage: %s%s%s", command->name, *command->usage ? " " : "", command->usage);
    return NULL;
}

static bool dispatch(char *const *words, struct call *call, struct error *err)
{
    const struct command *command = command_match(words, err);
    call->arguments = words + 1;
    call->count = (int)g_strv_length((char **)words) - 1;
    if (command && command->run(call, err))
        return true;
    g_clear_pointer(&call->value, json_decref);
    return false;
}

static bool try_call(struct call call, char *const *words, struct error *err)
{
    bool ok = dispatch(words, &call, err);
    json_decref(call.value);
    return ok;
}

bool command_try(struct stage *stage, char *const *words, struct error *err)
{
    return try_call((struct call){.stage = stage}, words, err);
}

bool command_try_remote(struct stage *stage, char *const *words, struct error *err)
{
    return try_call((struct call){.stage = stage, .is_remote = true}, words, err);
}

void command_run(struct stage *stage, uint64_t ticket, char *const *words)
{
    struct call call = {.stage = stage, .ticket = ticket};
    struct error err;
    if (!dispatch(words, &call, &err))
        server_refuse(stage->server, ticket, err.message);
    else if (!call.is_deferred)
        server_reply(stage->server, ticket, call.value);
}

bool command_read_switch(struct call *call, bool *state, struct error *err)
{
    const char *word = call->arguments[0];
    if (word && g_ascii_strcasecmp(word, "on") != 0 && g_ascii_strcasecmp(word, "off") != 0)
        return error_set(err, "this takes on, off or nothing, not '%.200s'", word);
    *state = word ? g_ascii_strcasecmp(word, "on") == 0 : !*state;
    call->value = json_boolean(*state);
    return true;
}
