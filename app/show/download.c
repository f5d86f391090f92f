#include "show/download.h"

#include "base/text.h"

#include <glib.h>
#include <math.h>

enum { MOST_GB = 100, LONGEST_NAME = 80 };

bool download_check_url(const char *text, struct error *err)
{
    return g_regex_match_simple("^https://[^/\\s[:cntrl:]][^\\s[:cntrl:]]*$", text, G_REGEX_CASELESS | G_REGEX_RAW,
                                0) ||
           error_set(err, "an address must start with https:// and have no spaces, unlike '%.300s'", text);
}

bool download_parse_sha256(const char *text, char **sha256, struct error *err)
{
    if (!g_regex_match_simple("^[[:xdigit:]]{64}$", text, G_REGEX_RAW, 0))
        return error_set(err, "sha256 is the 64 digits that sha256sum prints, not '%.100s'", text);
    *sha256 = g_ascii_strdown(text, -1);
    return true;
}

bool download_parse_bytes(const char *text, int64_t *bytes, struct error *err)
{
    double number;
    if (!number_parse(text, &number, NULL) || number < 1 || number > MOST_GB * 1e9 || number > floor(number))
        return error_set(err, "bytes is the file's exact size, up to %d GB, not '%.100s'", MOST_GB, text);
    *bytes = (int64_t)number;
    return true;
}

bool download_check_whole(const struct download *download, struct error *err)
{
    int given = !!download->url + !!download->sha256 + !!download->bytes;
    return given == 3 || (given == 0 && !download->terms) || error_set(err, "a download needs url, sha256 and bytes");
}

void download_clear(struct download *download)
{
    g_free(download->url);
    g_free(download->sha256);
    g_free(download->terms);
}

char *download_folder(void)
{
    return g_build_filename(g_get_user_data_dir(), "vitrine", "cubes", NULL);
}

char *download_path(const struct download *download)
{
    g_autofree char *address = g_strndup(download->url, strcspn(download->url, "?#"));
    g_autofree char *name = g_path_get_basename(address), *folder = download_folder();
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_');
    size_t length = strlen(name);
    return g_strdup_printf("%s/%.12s-%s", folder, download->sha256, name + length - MIN(length, LONGEST_NAME));
}
