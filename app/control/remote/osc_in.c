/* The socket is our own, since a liblo server always listens on every interface. */
#include "control/remote/osc_in.h"

#include "base/clock.h"
#include "base/udp.h"
#include "control/command.h"
#include "control/exhibit/unattended.h"
#include "control/input/access.h"
#include "control/remote/osc_words.h"

#include <unistd.h>

enum { LARGEST_PACKET = 8192, BUNDLE_HEADER = 16, DEEPEST_BUNDLE = 8, ROUND_MIN_PACKETS = 16 };
static const double ROUND_BUDGET_S = 0.002;
/* A fader that is wired wrongly sends its fault many times a second. */
static const double COMPLAINT_GAP_S = 1;

struct osc_in {
    int fd;
    struct osc_out *out;
    double complained_s;
};

struct osc_in *osc_in_open(const char *address, struct osc_out *out, struct error *err)
{
    struct udp_address parsed;
    int fd = udp_parse_address(address, &parsed, err) ? udp_listen(&parsed, err) : -1;
    if (fd < 0) {
        error_prefix(err, "--osc %.200s", address);
        return NULL;
    }
    return g_memdup2(&(struct osc_in){.fd = fd, .out = out}, sizeof(struct osc_in));
}

void osc_in_close(struct osc_in *in)
{
    if (in)
        close(in->fd);
    g_free(in);
}

static void complain(struct osc_in *in, struct stage *stage, struct error *err)
{
    osc_out_send_error(in->out, err->message);
    if (clock_now_s() - in->complained_s < COMPLAINT_GAP_S)
        return;
    in->complained_s = clock_now_s();
    error_prefix(err, "OSC");
    stage_tell(stage, err->message);
}

static bool obey(struct osc_in *in, struct stage *stage, char **words, struct error *err)
{
    if (!words[0])
        return true;
    if (!access_for_osc(words, err))
        return false;
    unattended_note_command(stage, words);
    if (!command_try_remote(stage, words, err))
        return false;
    if (command_find(words[0], err)->flags & ONLY_REPORTS)
        osc_out_resend(in->out, words[1]);
    return true;
}

static bool take_message(struct osc_in *in, struct stage *stage, char *bytes, size_t size, struct error *err)
{
    lo_message message = lo_message_deserialise(bytes, size, NULL);
    if (!message)
        return error_set(err, "a packet is not a valid OSC message");
    /* The message begins with its address. Others' addresses, and our own reports, may share the network. */
    bool ok = true;
    if (g_str_has_prefix(bytes, OSC_ROOT) && !osc_out_is_report(bytes)) {
        g_auto(GStrv) words = osc_words(bytes + strlen(OSC_ROOT), message, err);
        ok = (words && obey(in, stage, words, err)) || error_prefix(err, "%.100s", bytes);
    }
    lo_message_free(message);
    return ok;
}

/* A bundle acts at once, whatever its time tag, so nothing is ever queued. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_BUNDLE
static void take_packet(struct osc_in *in, struct stage *stage, char *bytes, size_t size, int depth)
{
    struct error err;
    if (size < BUNDLE_HEADER || memcmp(bytes, "#bundle", sizeof "#bundle") != 0) {
        if (!take_message(in, stage, bytes, size, &err))
            complain(in, stage, &err);
        return;
    }
    for (size_t at = BUNDLE_HEADER; at < size;) {
        uint32_t length = 0;
        memcpy(&length, bytes + at, MIN(sizeof length, size - at));
        length = GUINT32_FROM_BE(length);
        at += sizeof length;
        if (at > size || length > size - at || length % 4 || depth == DEEPEST_BUNDLE) {
            error_set(&err, "a bundle is cut short, or is nested more than %d deep", DEEPEST_BUNDLE);
            complain(in, stage, &err);
            return;
        }
        take_packet(in, stage, bytes + at, length, depth + 1);
        at += length;
    }
}

void osc_in_receive(struct osc_in *in, struct stage *stage)
{
    double deadline_s = clock_now_s() + ROUND_BUDGET_S;
    for (int count = 0; in && (count < ROUND_MIN_PACKETS || clock_now_s() < deadline_s); count++) {
        _Alignas(8) char bytes[LARGEST_PACKET];
        ssize_t size = recv(in->fd, bytes, sizeof bytes, MSG_TRUNC);
        struct error err;
        if (size < 0)
            return;
        if (size <= LARGEST_PACKET) {
            take_packet(in, stage, bytes, (size_t)size, 0);
        } else {
            error_set(&err, "a packet is larger than the limit of %d bytes", LARGEST_PACKET);
            complain(in, stage, &err);
        }
    }
}
