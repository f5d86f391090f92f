/* The text of a venue file. */
#pragma once

#include "show/group.h"
#include "venue/venue.h"

struct venue_reader {
    struct config_file file;
    struct venue *venue;
    const config_setting_t *defaults; /* for every output; may be NULL */
    struct screen screens[VENUE_MOST_OUTPUTS];
    char *screen_names[VENUE_MOST_OUTPUTS];
    int screen_count;
    /* For each output that has a mesh: the entry that names it, and the power of its intensities. */
    const config_setting_t *meshes[VENUE_MOST_OUTPUTS];
    double mesh_gammas[VENUE_MOST_OUTPUTS];
};

/* Fills in all that the file itself says; no mesh is read. */
void venue_file_read(struct venue_reader *reader, const config_setting_t *root);
void venue_file_read_outputs(struct venue_reader *reader, const config_setting_t *root);

/* What both parts use. Each notes any fault, and leaves its result alone if there is no entry. */

void venue_file_number(struct venue_reader *reader, const config_setting_t *entry, double min, double max,
                       const char *unit, double *number);
/* `form` shows how the numbers are written. */
bool venue_file_numbers(struct venue_reader *reader, const config_setting_t *entry, int count, const char *form,
                        double *numbers);
/* The length of a list that must be there. */
int venue_file_list_length(struct venue_reader *reader, const config_setting_t *root, const char *name);
