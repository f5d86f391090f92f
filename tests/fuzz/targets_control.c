/* What steers a renderer: commands, the socket, OSC, the controls file and the state that it resumes from. */
#include "fuzz.h"

#include "base/json_line.h"
#include "base/socket.h"
#include "base/words.h"
#include "control/command.h"
#include "control/exhibit/snapshot.h"
#include "control/exhibit/unattended.h"
#include "control/input/access.h"
#include "control/input/bindings_file.h"
#include "control/remote/osc_words.h"
#include "control/remote/server_client.h"
#include "control/tasks/tasks.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

static void require_settings_read_back(const struct scene *scene)
{
    struct scene copy = *scene;
    struct error err;
    for (const struct setting *setting = settings; setting->name; setting++) {
        g_autofree char *text = setting_format(setting, scene);
        if (!setting_parse(setting, text, &copy, &err) || !setting_equal(setting, scene, &copy))
            g_error("%s does not read back from '%s'", setting->name, text);
    }
}

/* A renderer at the start of show.cfg. It lasts as long as the process, and draws no further frame. */
static struct stage *the_stage(void)
{
    static struct stage *stage;
    static struct unattended unattended;
    if (stage)
        return stage;
    struct error err;
    struct display *display = display_open(&(struct display_desc){&display_offscreen, 16, 16}, &err);
    struct server *server = server_open("socket", &err);
    REQUIRE(display && server);
    stage =
        stage_create(server, presenter_create(renderer_create((struct spare_context){0}), display), g_ptr_array_new());
    stage->bindings = bindings_create();
    stage->unattended = &unattended;
    REQUIRE(tasks_open(stage, 0, "show.cfg", NULL, &err));
    for (double wait_s = 0; !stage->presenter->has_picture; server_wait(server, wait_s))
        REQUIRE(stage_run_frame(stage, &wait_s, &err));
    return stage;
}

/* An input may name any file, so it runs only what is safe from a stranger on the network. */
static bool obey(struct stage *stage, char **words, struct error *err)
{
    bool ok = access_for_osc(words, err) && (g_str_equal(words[0], "open") || command_try(stage, words, err));
    require_settings_read_back(&stage->scene);
    return ok;
}

static bool run_line(struct stage *stage, const char *line)
{
    struct error err = {0};
    g_auto(GStrv) words = words_split(line, &err);
    if (!is_accepted(words, &err))
        return false;
    g_autofree char *joined = words_join(words);
    g_auto(GStrv) again = words_split(joined, &err);
    REQUIRE(g_utf8_validate(joined, -1, NULL) && !strchr(joined, '\n'));
    REQUIRE(again && g_strv_equal((const char **)words, (const char **)again));
    return !words[0] || is_accepted(command_match(words, &err) && obey(stage, words, &err), &err);
}

bool fuzz_command(struct input input)
{
    struct stage *stage = the_stage();
    struct scene before = stage->scene;
    g_auto(GStrv) lines = g_strsplit(input.text, "\n", -1);
    bool ok = true;
    for (char **line = lines; *line; line++)
        ok &= run_line(stage, *line);
    stage_edit(stage, &before);
    return ok;
}

bool fuzz_osc(struct input input)
{
    g_autofree char *bytes = g_memdup2(input.text, input.size + 1);
    lo_message message = lo_message_deserialise(bytes, input.size, NULL);
    if (!message)
        return false;
    struct error err = {0};
    bool is_ours = g_str_has_prefix(bytes, OSC_ROOT);
    g_auto(GStrv) words = is_ours ? osc_words(bytes + strlen(OSC_ROOT), message, &err) : NULL;
    lo_message_free(message);
    return is_ours && is_accepted(words && (!words[0] || access_for_osc(words, &err)), &err);
}

/* Each request is answered with its first word, and `heard` gathers the replies. */
static void serve(struct client *client, int peer, GString *heard)
{
    client_transfer(client, POLLIN | POLLOUT);
    while (client_has_request(client)) {
        uint32_t number;
        g_auto(GStrv) words = client_take_request(client, &number);
        if (words)
            client_refuse(client, number, words[0]);
    }
    while (socket_receive(peer, heard) == SOCKET_READY)
        continue;
}

static GString *converse(struct input input, size_t piece_bytes)
{
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    struct client *client = client_create(ends[0], 1);
    GString *heard = g_string_new(NULL);
    for (size_t sent = 0; sent < input.size; serve(client, ends[1], heard)) {
        ssize_t count = write(ends[1], input.text + sent, MIN(piece_bytes, input.size - sent));
        sent += (size_t)MAX(count, 0);
    }
    shutdown(ends[1], SHUT_WR);
    while (!client_is_finished(client))
        serve(client, ends[1], heard);
    client_destroy(client);
    close(ends[1]);
    return heard;
}

/* However the bytes are cut up on the way, each line gets the same one reply, which is JSON. */
bool fuzz_socket(struct input input)
{
    g_autoptr(GString) whole = converse(input, input.size), cut = converse(input, 1 + input.size / 7);
    REQUIRE(g_string_equal(whole, cut));
    size_t lines = 0;
    for (size_t i = 0; i < input.size; i++)
        lines += input.text[i] == '\n' || i == input.size - 1;
    for (const char *reply = whole->str, *end; (end = strchr(reply, '\n')); reply = end + 1, lines--) {
        json_auto_t *parsed = json_loadb(reply, (size_t)(end - reply), 0, NULL);
        REQUIRE(json_is_object(parsed));
    }
    REQUIRE(lines == 0);
    return true;
}

/* Tries the text as every setting, since each kind has its own reader. */
bool fuzz_level(struct input input)
{
    struct scene scene = {0}, copy = {0};
    bool ok = false;
    for (const struct setting *setting = settings; setting->name; setting++) {
        struct error err = {0};
        if (!is_accepted(setting_parse(setting, input.text, &scene, &err), &err))
            continue;
        ok |= setting->type == SETTING_LEVEL;
        g_autofree char *text = setting_format(setting, &scene);
        json_auto_t *json = setting_json(setting, &scene);
        REQUIRE(json && setting_parse(setting, text, &copy, &err) && setting_equal(setting, &scene, &copy));
    }
    return ok;
}

bool fuzz_resume(struct input input)
{
    json_auto_t *json = json_loadb(input.text, input.size, 0, NULL);
    struct snapshot snapshot;
    struct error err = {0};
    if (!json || !is_accepted(snapshot_parse(json, &snapshot, &err), &err))
        return false;
    json_auto_t *saved = snapshot_json(&snapshot);
    g_autofree char *line = json_line(saved);
    json_auto_t *loaded = json_loads(line, 0, NULL);
    REQUIRE(loaded && snapshot_parse(loaded, &snapshot, &err));
    return true;
}

bool fuzz_controls(struct input input)
{
    struct error err = {0};
    struct bindings *bindings = bindings_load(input_save(input, "input.cfg"), &err);
    bool ok = is_accepted(bindings, &err);
    json_auto_t *described = ok ? command_describe(bindings) : NULL;
    REQUIRE(!ok || described);
    bindings_destroy(bindings);
    return ok;
}
