#include "film/ffmpeg.h"

#include "base/file.h"
#include "show/translation.h"

enum { SAMPLE_RATE = 48000 };

struct format {
    const char *extension;
    const char *pixels[2]; /* from 8 bits, and from 16 */
    const char *options;
};

#define H264 "-c:v libx264 -crf 15 -preset medium -c:a aac -b:a 256k"

static const struct format formats[] = {
    {".mp4", {"yuv420p", "yuv420p10le"}, "-f mp4 -movflags +faststart " H264},
    {".mkv", {"yuv420p", "yuv420p10le"}, "-f matroska " H264},
    {".mov", {"yuv422p10le", "yuv422p10le"}, "-f mov -c:v prores_ks -profile:v hq -c:a pcm_s24le"},
    {".webm", {"yuv420p", "yuv420p10le"}, "-f webm -c:v libvpx-vp9 -crf 20 -b:v 0 -row-mt 1 -c:a libopus -b:a 192k"},
};

static const struct format *format_of(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (file_has_extension(name, formats[i].extension))
            return &formats[i];
    return NULL;
}

bool ffmpeg_writes(const char *name)
{
    return format_of(name) != NULL;
}

/* Never for a user's text. */
static G_GNUC_PRINTF(2, 3) void add_words(GStrvBuilder *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_strv_builder_addv(command, (const char **)words);
}

/* Without the prefix, ffmpeg would take some names for options or addresses. */
static void add_file(GStrvBuilder *command, const char *path)
{
    g_autofree char *word = g_strconcat("file:", path, NULL);
    g_strv_builder_add(command, word);
}

/* Each voice starts with its cue, and silence fills the rest of the film. */
static void add_narration(GStrvBuilder *command, const struct reel *reel)
{
    g_autoptr(GString) graph = g_string_new(NULL);
    g_autoptr(GString) voices = g_string_new(NULL);
    int count = 0;
    for (int number = reel->first_cue; number <= reel->last_cue; number++) {
        const struct cue *cue = show_cue(reel->show, number);
        const char *path = translation_choose(cue->narration, reel->site.language);
        if (!*path)
            continue;
        add_words(command, "-i");
        add_file(command, path);
        count++;
        g_string_append_printf(graph, "[%d:a]aresample=%d,aformat=channel_layouts=stereo,adelay=%lldS:all=1[v%d];",
                               count, SAMPLE_RATE, llround(reel_cue_start_s(reel, number) * SAMPLE_RATE), count);
        g_string_append_printf(voices, "[v%d]", count);
    }
    if (count > 0)
        add_words(command, "-filter_complex %s%samix=inputs=%d:normalize=0,apad=whole_len=%lld[sound] -map [sound]",
                  graph->str, voices->str, count, llround(reel->frame_count / reel->fps * SAMPLE_RATE));
}

char **ffmpeg_command(const struct reel *reel, const char *name, const char *path, bool is_deep)
{
    const struct format *format = format_of(name);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    char fps[G_ASCII_DTOSTR_BUF_SIZE];
    /* A small probe lets encoding start with the first frame. */
    add_words(command,
              "ffmpeg -nostdin -loglevel error -xerror -y -probesize 32 -f image2pipe -c:v png -framerate %s -i pipe:0",
              g_ascii_formatd(fps, sizeof fps, "%.9g", reel->fps));
    add_narration(command, reel);
    add_words(command,
              "-map 0:v -map_metadata -1 -vf "
              "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp,format=%s,setparams="
              "colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1",
              format->pixels[is_deep]);
    add_words(command, "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv %s",
              format->options);
    add_file(command, path);
    return g_strv_builder_end(command);
}
