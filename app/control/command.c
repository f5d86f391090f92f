#include "control/command.h"

#include "base/suggest.h"
#include "control/browse.h"
#include "control/report.h"
#include "control/tasks.h"
#include "control/watch.h"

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
    return call->is_deferred = tasks_screenshot(call->stage, call->ticket, call->arguments[0], err);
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
    call->value = command_describe();
    return true;
}

static bool run_watch(struct call *call, CANNOT_FAIL)
{
    server_subscribe(call->stage->server, call->ticket);
    watch_refresh(call->stage->watch);
    return true;
}

static bool run_quit(struct call *call, CANNOT_FAIL)
{
    call->stage->is_quitting = true;
    return true;
}

const struct command commands[] = {
    {"set", "NAME VALUE [over SECONDS]", "setting", 2, 4, command_set, "Change a setting, at once or smoothly"},
    {"get", "NAME", "setting", 1, 1, command_get, "Give a setting's value, in a form that set accepts"},
    {"step", "NAME [COUNT]", "setting", 1, 2, command_step,
     "Go to the next choice, or move a number or level; a negative count goes back"},
    {"reset", "[NAME]", "setting", 0, 1, command_reset,
     "Restore a setting, a group such as camera, or the whole look and camera, as the dataset has them"},
    {"open", "SOURCE", "source", 1, 1, run_open, "Switch dataset; replies when it is on display or has failed"},
    {"cancel", "", "none", 0, 0, run_cancel, "Stop loading, and keep what is on display"},
    {"screenshot", "FILE.png", "file", 1, 1, run_screenshot, "Save an exact picture that shows every earlier command"},
    {"datasets", "[FOLDER]", "file", 0, 1, run_datasets, "List the datasets on offer, or those in a folder"},
    {"status", "", "none", 0, 0, run_status, "Report the frame rate, the display and the dataset"},
    {"histogram", "", "none", 0, 0, run_histogram, "Report how the voxels' values are distributed"},
    {"describe", "", "none", 0, 0, run_describe, "Report the tables of settings, commands and keys"},
    {"watch", "", "none", 0, 0, run_watch, "Receive events from now on"},
    {"quit", "", "none", 0, 0, run_quit, "End the renderer"},
    {0},
};

static bool dispatch(const char *name, struct call *call, struct error *err)
{
    struct suggestion suggestion = {.typed = name};
    for (const struct command *command = commands; command->name; command++) {
        suggestion_offer(&suggestion, command->name);
        if (strcmp(command->name, name) != 0)
            continue;
        if (call->count < command->least_words || call->count > command->most_words)
            return error_set(err, "usage: %s%s%s", name, *command->usage ? " " : "", command->usage);
        return command->run(call, err);
    }
    return suggestion_refuse(&suggestion, "command", err);
}

void command_run(struct stage *stage, uint64_t ticket, char *const *words)
{
    struct call call = {
        .stage = stage, .ticket = ticket, .arguments = words + 1, .count = (int)g_strv_length((char **)words) - 1};
    struct error err;
    if (!dispatch(words[0], &call, &err))
        server_refuse(stage->server, ticket, err.message);
    else if (!call.is_deferred)
        server_reply(stage->server, ticket, call.value);
}
