#include "control/exhibit/service.h"

#include "base/clock.h"

#include <systemd/sd-daemon.h>

void service_note_frame(struct service *service, uint64_t frame)
{
    if (frame == service->fed_frame)
        return;
    if (!service->is_ready) {
        uint64_t timeout_us;
        /* A quarter leaves room for a slow frame. */
        service->period_s = sd_watchdog_enabled(false, &timeout_us) > 0 ? (double)timeout_us * 1e-6 / 4 : 0;
        service->is_ready = true;
        sd_notify(false, "READY=1");
    }
    service->fed_frame = frame;
    if (service->period_s > 0 && clock_now_s() - service->fed_s >= service->period_s) {
        service->fed_s = clock_now_s();
        sd_notify(false, "WATCHDOG=1");
    }
}

void service_note_stopping(void)
{
    sd_notify(false, "STOPPING=1");
}
