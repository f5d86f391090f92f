#include "render/governor.h"

#include "base/clock.h"

/* Shares of the target. The gap between the last two keeps the grade from going back and forth. */
static const double STAY_BELOW = 0.92, FALL_TO = 0.8, RISE_TO = 0.7;
/* Until there is a measurement, assume a software renderer. */
static const double UNKNOWN_SECONDS_PER_WORK = 5e-9;

static void learn(struct governor *governor, double frame_s, double work)
{
    /* One slow frame is more often a shader being compiled than a trend, so it takes two in a row. */
    double measured = frame_s / work,
           rate = governor->last_per_work > 0 ? fmin(measured, governor->last_per_work) : measured;
    governor->last_per_work = measured;
    governor->frame_s = frame_s;
    double known = governor->seconds_per_work > 0 ? governor->seconds_per_work : rate;
    governor->seconds_per_work = known + (rate - known) * (rate > known ? 0.7 : rate < known / 2 ? 0.6 : 0.15);
    if (governor->last_per_work < 2 * rate)
        governor->slowest_per_work = fmax(0.99 * governor->slowest_per_work, governor->seconds_per_work);
}

static void collect_timers(struct governor *governor)
{
    for (int i = 0; i < GOVERNOR_TIMERS; i++) {
        struct timer *timer = &governor->timers[(governor->next_timer + i) % GOVERNOR_TIMERS];
        GLint is_available = GL_FALSE;
        if (timer->is_running)
            glGetQueryObjectiv(timer->queries[1], GL_QUERY_RESULT_AVAILABLE, &is_available);
        if (!is_available)
            continue;
        GLuint64 start_ns, end_ns;
        glGetQueryObjectui64v(timer->queries[0], GL_QUERY_RESULT, &start_ns);
        glGetQueryObjectui64v(timer->queries[1], GL_QUERY_RESULT, &end_ns);
        timer->is_running = false;
        /* A software renderer does its work inside the calls, where the GPU's clock does not see it. */
        learn(governor, fmax(end_ns > start_ns && start_ns ? (double)(end_ns - start_ns) * 1e-9 : 0, timer->cpu_s),
              timer->work);
    }
}

static double rate_of(const struct governor *governor)
{
    return governor->seconds_per_work > 0 ? governor->seconds_per_work : UNKNOWN_SECONDS_PER_WORK;
}

static double work_at(struct picture_desc *descs, int count, int rung)
{
    double work = 0;
    for (struct picture_desc *desc = descs; desc < descs + count; desc++) {
        desc->grade = grade_of_rung(rung, &desc->scene, desc->is_in_headset);
        work += picture_estimate_work(desc);
    }
    return work;
}

static int choose_rung(const struct governor *governor, struct picture_desc *descs, int count, double target_s)
{
    /* Where even the coarsest picture is late, a much better one is worth a little more time. */
    double allowed = fmax(target_s / rate_of(governor), 2 * work_at(descs, count, GRADE_RUNGS - 1));
    int rung = governor->wished_rung;
    if (work_at(descs, count, rung) > STAY_BELOW * allowed)
        while (rung < GRADE_RUNGS - 1 && work_at(descs, count, rung) > FALL_TO * allowed)
            rung++;
    else
        while (rung > 0 && work_at(descs, count, rung - 1) < RISE_TO * allowed)
            rung--;
    return rung;
}

void governor_begin(struct governor *governor, struct picture_desc *descs, int count, double target_s)
{
    collect_timers(governor);
    /* Another look may lose what made the last one cheap, such as rays that end early. */
    if (governor->subject != descs->subject)
        governor->seconds_per_work = fmax(governor->seconds_per_work, governor->slowest_per_work);
    governor->subject = descs->subject;
    bool steers = descs->scene.quality == QUALITY_AUTO;
    governor->wished_rung = steers ? choose_rung(governor, descs, count, target_s) : 0;
    if (!governor->is_led)
        governor->rung = governor->wished_rung;

    struct timer *timer = &governor->timers[governor->next_timer];
    if (!timer->queries[0])
        glCreateQueries(GL_TIMESTAMP, 2, timer->queries);
    timer->work = work_at(descs, count, governor->rung);
    timer->cpu_s = clock_now_s();
    glQueryCounter(timer->queries[0], GL_TIMESTAMP);
}

void governor_end(struct governor *governor)
{
    struct timer *timer = &governor->timers[governor->next_timer];
    glQueryCounter(timer->queries[1], GL_TIMESTAMP);
    timer->cpu_s = clock_now_s() - timer->cpu_s;
    timer->is_running = true;
    governor->next_timer = (governor->next_timer + 1) % GOVERNOR_TIMERS;
}

double governor_work_in(const struct governor *governor, double duration_s)
{
    return duration_s / fmax(rate_of(governor), governor->slowest_per_work);
}

void governor_clear(struct governor *governor)
{
    for (int i = 0; i < GOVERNOR_TIMERS; i++)
        glDeleteQueries(2, governor->timers[i].queries);
}
