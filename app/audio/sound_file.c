#include "audio/sound_file.h"

#include "base/file.h"

enum { LONGEST_S = 86400 };

SNDFILE *sound_file_open(const char *path, SF_INFO *info, struct error *err)
{
    if (!file_check(path, NULL, err))
        return NULL;
    *info = (SF_INFO){0};
    SNDFILE *file = sf_open(path, SFM_READ, info);
    if (!file)
        error_set(err, "%s: not a sound file that can be played; use WAV, FLAC, Ogg or MP3", path);
    else if (info->channels > SOUND_MOST_CHANNELS)
        error_set(err, "%s: it has %d channels, and at most %d can be played", path, info->channels,
                  SOUND_MOST_CHANNELS);
    else if (info->frames <= 0 || info->frames / info->samplerate > LONGEST_S)
        error_set(err, "%s: it is empty, cut short or longer than a day", path);
    else
        return file;
    if (file)
        sf_close(file);
    return NULL;
}

bool sound_file_measure(const char *path, double *length_s, struct error *err)
{
    SF_INFO info;
    SNDFILE *file = sound_file_open(path, &info, err);
    if (!file)
        return false;
    *length_s = (double)info.frames / info.samplerate;
    sf_close(file);
    return true;
}
