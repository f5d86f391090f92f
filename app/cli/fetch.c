/* vitrine fetch */
#include "base/bar.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/options.h"
#include "fetch/needs.h"
#include "fetch/transfer.h"

#include <stdio.h>
#include <unistd.h>

static const double TERMINAL_PERIOD_S = 0.1, LOG_PERIOD_S = 5;

struct meter {
    const char *name;
    int64_t total;
    bool is_on_terminal;
    double due_s;
};

static void show_progress(void *context, int64_t received)
{
    struct meter *meter = context;
    if (clock_now_s() < meter->due_s && received < meter->total)
        return;
    meter->due_s = clock_now_s() + (meter->is_on_terminal ? TERMINAL_PERIOD_S : LOG_PERIOD_S);
    g_autofree char *total = g_format_size((guint64)meter->total);
    g_autofree char *text =
        g_strdup_printf("%s: %3d%% of %s", meter->name, (int)(100 * received / meter->total), total);
    if (meter->is_on_terminal)
        bar_show((double)received / (double)meter->total, text);
    else
        fprintf(stderr, "%s\n", text);
}

static void print_detail(const char *label, const char *text)
{
    g_autofree char *printable = text ? text_printable(text) : NULL;
    if (printable)
        printf("  %-7s %s\n", label, printable);
}

static bool download(const struct dataset *dataset, const char *name, const char *mirror, struct error *err)
{
    g_autofree char *file_name = g_path_get_basename(dataset->file);
    g_autofree char *url = mirror ? g_build_path("/", mirror, file_name, NULL) : g_strdup(dataset->download.url);
    struct meter meter = {.name = name, .total = dataset->download.bytes, .is_on_terminal = isatty(STDERR_FILENO)};
    show_progress(&meter, 0);
    bool ok = transfer_run(&(struct transfer_desc){&dataset->download, url, show_progress, &meter}, err);
    if (meter.is_on_terminal)
        bar_clear();
    return ok;
}

static bool fetch(const struct dataset *dataset, const char *mirror, struct error *err)
{
    g_autofree char *base = g_path_get_basename(dataset->source), *name = text_printable(base);
    bool was_here = transfer_is_done(&dataset->download);
    if (!was_here && !download(dataset, name, mirror, err))
        return error_prefix(err, "%s was not fetched", name);
    printf("%s %s\n", name, was_here ? "is here already" : "is ready");
    print_detail("Title", dataset->title);
    print_detail("Credit", dataset->credit);
    print_detail("Terms", dataset->download.terms);
    print_detail("File", dataset->file);
    fflush(stdout);
    return true;
}

/* One address that has gone does not keep the other cubes away. */
static bool fetch_each(const GPtrArray *needs, const char *mirror, struct error *err)
{
    guint failures = 0;
    for (guint i = 0; i < needs->len; i++) {
        if (fetch(needs->pdata[i], mirror, err))
            continue;
        if (needs->len == 1)
            return false;
        log_line("%s", err->message);
        failures++;
    }
    return !failures || error_set(err, "%u of %u cubes could not be fetched", failures, needs->len);
}

static void list(const GPtrArray *needs)
{
    for (guint i = 0; i < needs->len; i++) {
        const struct dataset *dataset = needs->pdata[i];
        printf("%-16s %5.2f MB  %-4s  %s\n", dataset->source, (double)dataset->download.bytes / 1e6,
               dataset_check_fetched(dataset, &(struct error){0}) ? "here" : "", dataset->title);
    }
    printf("\nGive fetch one of these names, a show such as tour, or all.\n");
}

bool fetch_run(const struct options *options, struct error *err)
{
    bool is_of_bundled = !options->source || g_str_equal(options->source, "all");
    g_autoptr(GPtrArray) needs = is_of_bundled ? needs_of_bundled() : needs_create();
    if (!options->source) {
        list(needs);
        return true;
    }
    if (!is_of_bundled && !needs_add(needs, options->source, err))
        return false;
    if (!needs->len)
        puts("It needs nothing to be fetched.");
    return fetch_each(needs, options->mirror, err);
}
