#include "console/console.h"

#include "console/desk.h"

#include <unistd.h>

enum { TICK_MS = 200, MAX_INPUTS_PER_TURN = 256 };

/* Whether it stopped with input still waiting. */
static bool handle_inputs(struct desk *desk)
{
    struct input input;
    for (int count = 0; count < MAX_INPUTS_PER_TURN; count++) {
        if (desk->leaving || !input_read(&input))
            return false;
        enum page_id page = desk->page;
        desk_handle(desk, input);
        /* Keys typed ahead need the new page laid out. */
        if (desk->page != page)
            break;
    }
    return true;
}

/* A key's command is sent before anything is drawn, so a slow terminal does not delay it. */
static void run_loop(struct desk *desk)
{
    bool behind = false;
    desk_update(desk);
    while (!desk->leaving && !desk->model.quit_accepted && !terminal_should_close()) {
        desk_draw(desk);
        preview_update(&desk->preview, &desk->model);
        sources_ask(&desk->sources, &desk->model);
        struct pollfd polls[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                                 connection_poll(desk->model.connection),
                                 preview_poll(&desk->preview),
                                 connection_poll(desk->sources.connection)};
        poll(polls, G_N_ELEMENTS(polls), behind ? 0 : TICK_MS);
        if (polls[0].revents & (POLLHUP | POLLERR | POLLNVAL))
            return;
        behind = handle_inputs(desk);
        desk_update(desk);
    }
}

bool console_run(const char *socket_path, struct error *err)
{
    struct desk desk;
    if (!desk_open(&desk, socket_path, err))
        return false;
    run_loop(&desk);
    desk_close(&desk);
    return true;
}
