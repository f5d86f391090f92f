/* What the survey field really holds, against which a review or a measurement can be marked. */
#include "cube/measures.h"
#include "model/survey/field.h"

static const char *const KINDS[] = {"disc", "dwarf", "interference", "continuum", "noise peak"};
static const char *const FINDINGS[] = {"whole", "merged", "split", "missed"};

static const char *verdict_of(const struct object *object)
{
    return !object_is_galaxy(object) ? "artefact" : object->finding == FINDING_WHOLE ? "real" : "edit";
}

static void add_row(GString *text, size_t index, const struct stamp *stamp, const struct measures *measures)
{
    const struct object *object = stamp->object;
    const int *start = stamp->region.start;
    const double cells[] = {start[0] + measures->centroid[0],
                            start[1] + measures->centroid[1],
                            start[2] + measures->centroid[2],
                            measures->lon_lat[0],
                            measures->lon_lat[1],
                            measures->spectral,
                            measures->flux,
                            measures->w20,
                            measures->w50};
    g_string_append_printf(text, "%zu,%d,%s,%s,%s", index + 1, survey_object_id(index), KINDS[object->kind],
                           FINDINGS[object->finding], verdict_of(object));
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        char cell[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(text, ",%s", g_ascii_formatd(cell, sizeof cell, "%.9g", cells[i]));
    }
    g_string_append(text, ",model\n");
}

static bool add_object(GString *text, const struct survey_field *field, size_t index, struct error *err)
{
    const struct stamp *stamp = &field->stamps[index];
    float *voxels = g_memdup2(stamp->voxels, region_voxels(&stamp->region) * sizeof *voxels);
    struct cube *cube = grid_cube(&stamp->grid, field->of.recipe, field->of.seed, voxels, err);
    struct measures *measures =
        cube ? measures_take(&(struct measures_desc){.cube = cube, .bounds = cube_region(cube)}, err) : NULL;
    bool ok = measures != NULL;
    if (ok)
        add_row(text, index, stamp, measures);
    measures_destroy(measures);
    cube_unref(cube);
    return ok;
}

char *survey_field_truth(const struct survey_field *field, struct error *err)
{
    GString *text = g_string_new("object,mask_id,kind,finding,verdict,x,y,z,ra,dec,velocity_kms,flux_jy_kms,w20_kms,"
                                 "w50_kms,nature\n");
    bool ok = true;
    for (size_t i = 0; ok && i < survey_object_count; i++)
        ok = add_object(text, field, i, err);
    return g_string_free(text, !ok);
}
