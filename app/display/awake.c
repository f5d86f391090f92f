#include "display/awake.h"

#include <GL/glx.h>
#include <X11/extensions/scrnsaver.h>
#include <systemd/sd-bus.h>

/* This holds off the X server's own saver and its power saving. */
static void suspend_x_saver(bool is_on)
{
    Display *x = glXGetCurrentDisplay();
    int first_event, first_error;
    if (x && XScreenSaverQueryExtension(x, &first_event, &first_error)) {
        XScreenSaverSuspend(x, is_on);
        XFlush(x);
    }
}

/* Desktops blank the screen by themselves, unless they are asked not to. NULL where there is no session bus. */
static sd_bus *inhibit_desktop_saver(void)
{
    sd_bus *bus = NULL;
    if (sd_bus_open_user(&bus) >= 0)
        sd_bus_call_method_async(bus, NULL, "org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver",
                                 "org.freedesktop.ScreenSaver", "Inhibit", NULL, NULL, "ss", "Vitrine",
                                 "Showing an exhibit");
    return bus;
}

void awake_keep(struct awake *awake, bool is_on)
{
    if (is_on != awake->is_on) {
        awake->is_on = is_on;
        suspend_x_saver(is_on);
        awake->bus = is_on ? inhibit_desktop_saver() : sd_bus_close_unref(awake->bus);
    }
    if (awake->bus)
        sd_bus_process(awake->bus, NULL);
}
