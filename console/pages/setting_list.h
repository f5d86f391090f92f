/* Settings as a list, with each one's value and help. `names` ends with NULL, or is NULL for the whole table. */
#pragma once

#include "console/pages/page.h"
#include "console/widgets/list.h"

void setting_list_draw(struct page_context context, struct list *list, const char *const *names, struct area area);
bool setting_list_handle(struct page_context context, struct list *list, const char *const *names, struct input input);
