#include "show/listing.h"

#include "base/file.h"
#include "base/text.h"
#include "show/dataset.h"
#include "show/show.h"

/* A faulty dataset file is listed all the same: opening it tells the operator what is wrong. */
static void add_source(json_t *list, const char *source)
{
    struct error err;
    g_autofree char *title = NULL;
    bool is_show = show_recognise(source, &title);
    struct dataset *dataset = is_show ? NULL : dataset_read(source, &err);
    if (dataset)
        title = g_strdup(dataset->title);
    g_autofree char *name = g_path_get_basename(source);
    /* The bundled downloads would otherwise fill the list with what cannot be opened. */
    if (!dataset || g_path_is_absolute(source) || dataset_check_fetched(dataset, &err))
        json_array_append_new(
            list, json_pack("{so so sb ss}", "source", text_json(source), "title", text_json(title ? title : name),
                            "model", dataset && dataset->nature == NATURE_MODEL, "kind", is_show ? "show" : "dataset"));
    dataset_destroy(dataset);
}

char **listing_bundled_names(void)
{
    g_auto(GStrv) datasets = dataset_bundled_names(), shows = show_bundled_names();
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_addv(names, (const char **)datasets);
    g_strv_builder_addv(names, (const char **)shows);
    return g_strv_builder_end(names);
}

void listing_add_bundled(json_t *list)
{
    g_auto(GStrv) names = listing_bundled_names();
    for (char **name = names; *name; name++)
        add_source(list, *name);
}

static int compare_names(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

static bool is_listed(const json_t *list, size_t count, const char *source)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(json_string_value(json_object_get(json_array_get(list, i), "source")), source) == 0)
            return true;
    return false;
}

bool listing_add_folder(json_t *list, const char *folder, struct error *err)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, &failure);
    if (!dir)
        return error_set(err, "%s", failure->message);
    g_autoptr(GRegex) pattern =
        g_regex_new("^[^.].*\\.(cfg|fz|(fits|fit|fts)(\\.gz)?)$", G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(dir));)
        if (g_regex_match(pattern, name, 0, NULL))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    if (paths->len > LISTING_MOST_FILES)
        return error_set(err, "%s holds more than %d datasets, too many to list; open one by name", folder,
                         LISTING_MOST_FILES);
    g_ptr_array_sort(paths, compare_names);
    size_t earlier = json_array_size(list);
    for (guint i = 0; i < paths->len; i++)
        if (file_check(paths->pdata[i], NULL, err) && !is_listed(list, earlier, paths->pdata[i]))
            add_source(list, paths->pdata[i]);
    return true;
}
