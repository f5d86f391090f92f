/* GLib orders threads with futexes and atomics that ThreadSanitizer cannot see. These wrappers tell it of exactly that
 * order, so that no report about our own code has to be suppressed. */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses) */
#define WRAP(type, name, ...)                                                                                          \
    type __real_##name(__VA_ARGS__);                                                                                   \
    type __wrap_##name(__VA_ARGS__);                                                                                   \
    type __wrap_##name(__VA_ARGS__)

/* Around a call in which GLib allocates a record of its own, which another thread frees under GLib's lock. */
void AnnotateIgnoreWritesBegin(const char *file, int line);
void AnnotateIgnoreWritesEnd(const char *file, int line);
#define WITHIN_GLIB(call)                                                                                              \
    (AnnotateIgnoreWritesBegin(__FILE__, __LINE__), (call), AnnotateIgnoreWritesEnd(__FILE__, __LINE__))

WRAP(void, g_mutex_lock, GMutex *mutex)
{
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, GCond *condition, GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_cond_wait(condition, mutex);
    __tsan_acquire(mutex);
}

WRAP(gboolean, g_cond_wait_until, GCond *condition, GMutex *mutex, gint64 end_us)
{
    __tsan_release(mutex);
    gboolean was_signalled = __real_g_cond_wait_until(condition, mutex, end_us);
    __tsan_acquire(mutex);
    return was_signalled;
}

static _Thread_local GDestroyNotify clear_box;

static void clear_in_order(void *box)
{
    __tsan_acquire(box);
    if (clear_box)
        clear_box(box);
}

/* Only whoever lets go last comes after the others. */
WRAP(void, g_atomic_rc_box_release_full, void *box, GDestroyNotify clear)
{
    __tsan_release(box);
    clear_box = clear;
    __real_g_atomic_rc_box_release_full(box, clear_in_order);
}

WRAP(void, g_async_queue_push, GAsyncQueue *queue, void *item)
{
    __tsan_release(queue);
    WITHIN_GLIB(__real_g_async_queue_push(queue, item));
}

WRAP(void *, g_async_queue_pop, GAsyncQueue *queue)
{
    void *item = __real_g_async_queue_pop(queue);
    __tsan_acquire(queue);
    return item;
}

WRAP(void *, g_async_queue_try_pop, GAsyncQueue *queue)
{
    void *item = __real_g_async_queue_try_pop(queue);
    __tsan_acquire(queue);
    return item;
}

/* It stands in for a pool's user data. */
struct pool_work {
    GFunc work;
    void *context;
    char pushed, finished;
};

static void work_in_order(void *item, void *pointer)
{
    struct pool_work *pool = pointer;
    __tsan_acquire(&pool->pushed);
    pool->work(item, pool->context);
    __tsan_release(&pool->finished);
}

/* The pool itself is GLib's record too. */
__attribute__((no_sanitize_thread, noinline)) static struct pool_work *work_of(const GThreadPool *pool)
{
    return pool->user_data;
}

WRAP(GThreadPool *, g_thread_pool_new, GFunc work, void *context, int threads, gboolean is_exclusive, GError **failure)
{
    struct pool_work *pool = g_memdup2(&(struct pool_work){.work = work, .context = context}, sizeof *pool);
    GThreadPool *result;
    WITHIN_GLIB(result = __real_g_thread_pool_new(work_in_order, pool, threads, is_exclusive, failure));
    return result;
}

WRAP(gboolean, g_thread_pool_push, GThreadPool *pool, void *item, GError **failure)
{
    __tsan_release(&work_of(pool)->pushed);
    gboolean ok;
    WITHIN_GLIB(ok = __real_g_thread_pool_push(pool, item, failure));
    return ok;
}

WRAP(void, g_thread_pool_free, GThreadPool *pool, gboolean is_immediate, gboolean waits)
{
    struct pool_work *work = work_of(pool);
    WITHIN_GLIB(__real_g_thread_pool_free(pool, is_immediate, waits));
    if (waits)
        __tsan_acquire(&work->finished);
}

const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void)
{
    /* What the driver does within itself is passed over, and its locks do not count as ordering our threads. */
    return "called_from_lib:swrast_dri.so\ncalled_from_lib:libgallium\ncalled_from_lib:libLLVM\n";
}
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */
