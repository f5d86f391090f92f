#include "control/remote/osc_out.h"

#include "base/clock.h"
#include "base/text.h"
#include "base/udp.h"
#include "control/remote/osc_words.h"
#include "control/reports/report.h"

#include <unistd.h>

#define SETTING_ROOT OSC_ROOT "setting/"
#define STATUS_ROOT OSC_ROOT "state/"
#define ERROR_PATH OSC_ROOT "error"

static const double PERIOD_S = 0.05, HEARTBEAT_S = 1;

/* What house control can use. Nothing here names a file. */
static const char *const status_keys[] = {
    "cue",          "blackout",           "title",          "display",          "show/title",
    "show/cues",    "show/standby",       "show/paused",    "show/off_script",  "show/panic",
    "show/settled", "show/cue_remaining", "show/remaining", "unattended/state",
};

struct target_host {
    int fd;
    struct udp_address address;
};

struct osc_out {
    GArray *hosts;
    json_t *sent; /* the last value at each address */
    double published_s, heartbeat_s;
};

struct osc_out *osc_out_open(const GPtrArray *addresses, struct error *err)
{
    struct osc_out *out = g_new0(struct osc_out, 1);
    out->hosts = g_array_new(false, false, sizeof(struct target_host));
    out->sent = json_object();
    for (guint i = 0; i < addresses->len; i++) {
        struct target_host host;
        host.fd = udp_parse_address(addresses->pdata[i], &host.address, err) ? udp_open(&host.address, err) : -1;
        if (host.fd < 0) {
            error_prefix(err, "--osc-out");
            osc_out_close(out);
            return NULL;
        }
        g_array_append_val(out->hosts, host);
    }
    return out;
}

void osc_out_close(struct osc_out *out)
{
    if (!out)
        return;
    for (guint i = 0; i < out->hosts->len; i++)
        close(g_array_index(out->hosts, struct target_host, i).fd);
    g_array_unref(out->hosts);
    json_decref(out->sent);
    g_free(out);
}

static void send_value(const struct osc_out *out, const char *path, const json_t *value)
{
    lo_message message = lo_message_new();
    if (json_is_string(value))
        lo_message_add_string(message, json_string_value(value));
    else if (json_is_real(value))
        lo_message_add_float(message, (float)json_real_value(value));
    else /* Many receivers know only the three oldest types, so false and null are 0. */
        lo_message_add_int32(message, (int32_t)((json_integer_value(value) + json_is_true(value)) & INT32_MAX));
    size_t size;
    void *bytes = lo_message_serialise(message, path, NULL, &size);
    for (guint i = 0; bytes && i < out->hosts->len; i++) {
        const struct target_host *host = &g_array_index(out->hosts, struct target_host, i);
        sendto(host->fd, bytes, size, 0, (const struct sockaddr *)&host->address.socket, host->address.size);
    }
    free(bytes);
    lo_message_free(message);
}

/* Takes over `value`. */
static void send_change(struct osc_out *out, const char *root, const char *name, json_t *value)
{
    g_autofree char *path = g_strconcat(root, name, NULL);
    if (!json_equal(value, json_object_get(out->sent, path)))
        send_value(out, path, value);
    json_object_set_new(out->sent, path, value);
}

/* Times are in whole seconds, so that they change once a second. */
static json_t *status_value(json_t *status, const char *key)
{
    g_auto(GStrv) parts = g_strsplit(key, "/", -1);
    json_t *value = status;
    for (char **part = parts; *part; part++)
        value = json_object_get(value, *part);
    if (json_is_real(value))
        return json_integer((json_int_t)ceil(json_real_value(value)));
    return value ? json_incref(value) : json_null();
}

void osc_out_publish(struct osc_out *out, const struct stage *stage)
{
    double now_s = clock_now_s();
    if (!out->hosts->len || now_s - out->published_s < PERIOD_S)
        return;
    out->published_s = now_s;
    for (const struct setting *setting = settings; setting->name; setting++)
        if (setting->type != SETTING_SOURCE)
            send_change(out, SETTING_ROOT, setting->name, setting_json(setting, &stage->scene));
    json_auto_t *status = report_status(stage);
    for (size_t i = 0; i < G_N_ELEMENTS(status_keys); i++)
        send_change(out, STATUS_ROOT, status_keys[i], status_value(status, status_keys[i]));
    if (now_s - out->heartbeat_s >= HEARTBEAT_S) {
        out->heartbeat_s = now_s;
        send_value(out, STATUS_ROOT "frame", json_object_get(status, "frame"));
    }
}

void osc_out_resend(struct osc_out *out, const char *setting_name)
{
    g_autofree char *path = g_strconcat(SETTING_ROOT, setting_name, NULL);
    if (setting_name)
        json_object_del(out->sent, path);
    else
        json_object_clear(out->sent);
}

void osc_out_send_error(struct osc_out *out, const char *message)
{
    json_auto_t *text = text_json(message);
    send_value(out, ERROR_PATH, text);
}

bool osc_out_is_report(const char *path)
{
    return g_str_has_prefix(path, SETTING_ROOT) || g_str_has_prefix(path, STATUS_ROOT) || g_str_equal(path, ERROR_PATH);
}
