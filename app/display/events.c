#include "display/events.h"

void events_add(struct events *events, struct input_event event)
{
    g_queue_push_tail(&events->queue, g_memdup2(&event, sizeof event));
}

void events_notice(struct events *events, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    events_add(events, (struct input_event){.kind = INPUT_NOTICE, .text = g_strdup_vprintf(format, arguments)});
    va_end(arguments);
}

bool events_take(struct events *events, struct input_event *event)
{
    g_clear_pointer(&events->taken_text, g_free);
    g_autofree struct input_event *next = g_queue_pop_head(&events->queue);
    if (!next)
        return false;
    *event = *next;
    events->taken_text = (char *)next->text;
    return true;
}

void events_clear(struct events *events)
{
    struct input_event event;
    while (events_take(events, &event))
        continue;
}
