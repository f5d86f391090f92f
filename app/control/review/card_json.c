#include "control/review/card_json.h"

#include "base/text.h"
#include "cube/world.h"
#include "render/overlay/card_words.h"
#include "scene/colormap.h"

enum { SCALE_COLORS = 48 };

/* Takes over the text. */
static json_t *owned_json(char *text)
{
    g_autofree char *owned = text;
    return text_json(owned);
}

static json_t *columns_json(const struct card *card)
{
    json_t *columns = json_array();
    for (int i = 0; i < table_column_count(card->catalogue->table); i++) {
        const struct column *column = table_column(card->catalogue->table, i);
        json_array_append_new(columns,
                              json_pack("{so si so so so}", "name", text_json(column->name), "rank",
                                        card_column_rank(card->catalogue, i), "value", column_json(column, card->row),
                                        "unit", text_json(column->unit), "text", owned_json(card_cell(card, column))));
    }
    return columns;
}

static json_t *flags_json(const struct card *card)
{
    g_auto(GStrv) flags = catalogue_flags(card->catalogue, card->row);
    json_t *words = json_array();
    for (char **flag = flags; *flag; flag++)
        json_array_append_new(words, text_json(*flag));
    return words;
}

static json_t *facts_json(const struct card *card)
{
    g_auto(GStrv) facts = card_facts(card);
    json_t *list = json_array();
    for (char **fact = facts; *fact; fact += 2)
        json_array_append_new(list, json_pack("{so so}", "name", text_json(fact[0]), "text", text_json(fact[1])));
    return list;
}

static json_t *scale_json(const struct map_scale *scale)
{
    json_t *colors = json_array();
    for (int i = 0; i < SCALE_COLORS; i++)
        json_array_append_new(colors, json_integer(colormap_packed(scale->colormap, i / (SCALE_COLORS - 1.0))));
    g_autofree char *low = card_scale_end(scale, scale->low), *high = card_scale_end(scale, scale->high);
    return json_pack("{ss so so so so}", "title", scale->title, "low", number_json(scale->low), "high",
                     number_json(scale->high), "range", owned_json(g_strconcat(low, "…", high, NULL)), "colors",
                     colors);
}

json_t *card_json(const struct card *card, enum verdict verdict, const char *note)
{
    const struct catalogue_row *row = card_row(card);
    struct world_axis axis = world_axis(card->cube->world, 2);
    json_t *json =
        json_pack("{sI so so ss so sb so so so so so so}", "id", (json_int_t)row->id, "name", text_json(row->name),
                  "title", owned_json(card_title(card)), "verdict", verdict_word(verdict), "note", text_json(note),
                  "outside", row->is_outside, "columns", columns_json(card), "flags", flags_json(card), "facts",
                  facts_json(card), "problem", card->measures ? json_null() : text_json(card->err.message),
                  "spectral_name", text_json(axis.name), "spectral_unit", text_json(axis.unit));
    json_object_update_new(
        json, card->measures
                  ? measures_json(card->measures)
                  : json_pack("{sn so? s[]}", "measured", "spectrum",
                              card_spectrum(card) ? measured_spectrum_json(card_spectrum(card)) : NULL, "moments"));
    for (int order = 0; card->measures && order < MEASURES_ORDERS; order++) {
        struct map_scale scale = card_map_scale(card, order);
        json_object_update_new(json_array_get(json_object_get(json, "moments"), (size_t)order), scale_json(&scale));
    }
    return json;
}
