#include "review/sources.h"

#include "catalogue/of_mask.h"

struct catalogue *sources_original(const struct content *content, struct error *err)
{
    if (content->catalogue)
        return catalogue_ref(content->catalogue);
    return catalogue_of_mask(mask_original(content_mask(content)), content->layers[ROLE_FIRST]->cube, err);
}

struct catalogue *sources_edited(const struct content *content, struct catalogue *original, const struct labels *labels,
                                 struct error *err)
{
    return labels ? catalogue_with_edits(original, mask_original(content_mask(content)), labels, err)
                  : catalogue_ref(original);
}

struct catalogue *sources_present(const struct content *content)
{
    struct error err;
    struct labels *labels = content_labels(content);
    struct catalogue *original = content->catalogue || labels ? sources_original(content, &err) : NULL;
    struct catalogue *present = original ? sources_edited(content, original, labels, &err) : NULL;
    catalogue_unref(original);
    labels_unref(labels);
    return present;
}
