/* Each loop has a libmicrohttpd daemon with no thread of its own, so suspending, resuming and
 * stopping never race with it. */
#include "loop.h"
#include "base/clock.h"
#include "connection.h"
#include "deadlines.h"
#include "service/lock.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { IDLE_WAKE_MS = 1000 };

bool nt_loop_start(nt_loop *loop, int listener, size_t most_connections, nt_error *error)
{
    loop->wake_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    const int own_listener = loop->wake_fd >= 0 ? fcntl(listener, F_DUPFD_CLOEXEC, 0) : -1;
    loop->daemon = own_listener >= 0 ? nt_start_daemon(loop, own_listener, most_connections) : NULL;
    if (!loop->daemon) {
        nt_fail_errno(error, "cannot start libmicrohttpd");
        close(loop->wake_fd);
    }
    return loop->daemon != NULL;
}

static struct pollfd network_events(const nt_loop *loop)
{
    return (struct pollfd){MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
                           .events = POLLIN};
}

/* The first loop also watches for the end of a drain. */
static int poll_timeout_ms(const nt_loop *loop)
{
    MHD_UNSIGNED_LONG_LONG wanted = IDLE_WAKE_MS;
    MHD_get_timeout(loop->daemon, &wanted);
    const bool is_idle = LIST_EMPTY(&loop->clients) && !(loop->collects && loop->server->draining);
    const unsigned most = is_idle ? IDLE_WAKE_MS : (unsigned)(NT_SWEEP_SECONDS * 1000);
    return (int)(wanted < most ? wanted : most);
}

static nt_client *take_ready_clients(nt_loop *loop)
{
    NT_LOCK_SERVER();
    nt_client *first = SLIST_FIRST(&loop->ready);
    SLIST_INIT(&loop->ready);
    return first;
}

static void resume_ready_clients(nt_loop *loop)
{
    for (nt_client *client = take_ready_clients(loop); client;
         client = SLIST_NEXT(client, ready_link)) {
        MHD_resume_connection(client->connection);
    }
}

static void tend_clients(nt_loop *loop, bool renders_finished)
{
    if (renders_finished) {
        nt_service_collect(loop->server->service);
    }
    resume_ready_clients(loop);
    nt_loop_renew_catalog(loop); /* so that an idle loop keeps no old worlds in memory */
    const double now = nt_now();
    if (now >= loop->next_sweep) {
        NT_LOCK_SERVER();
        loop->next_sweep = now + NT_SWEEP_SECONDS;
        nt_enforce_deadlines(loop, now);
    }
}

/* Resumed connections move only in MHD_run, so it comes last. */
bool nt_loop_turn(nt_loop *loop, int interrupt_fd)
{
    enum { NETWORK, RENDERS, INTERRUPT };
    struct pollfd watched[] = {
        [NETWORK] = network_events(loop),
        [RENDERS] = {loop->collects ? nt_service_fd(loop->server->service) : loop->wake_fd,
                     .events = POLLIN},
        [INTERRUPT] = {interrupt_fd, .events = POLLIN},
    };
    poll(watched, NT_COUNT(watched), poll_timeout_ms(loop));
    if (watched[RENDERS].revents && !loop->collects) {
        eventfd_read(loop->wake_fd, &(eventfd_t){0});
    }
    tend_clients(loop, watched[RENDERS].revents && loop->collects);
    MHD_run(loop->daemon);
    return watched[INTERRUPT].revents != 0;
}

/* One run accepts about ten connections, and only the next reads them. The limit is enough for a
 * full backlog, and keeps a steady stream of new clients from delaying the shutdown. */
void nt_loop_stop_listening(nt_loop *loop)
{
    struct pollfd network = network_events(loop);
    for (int run = 0; run < SOMAXCONN / 8 && poll(&network, 1, 0) > 0; run++) {
        MHD_run(loop->daemon);
    }
    close(MHD_quiesce_daemon(loop->daemon));
}

/* MHD_stop_daemon aborts if any connection is still suspended. */
void nt_loop_end(nt_loop *loop)
{
    NT_LOCK_SERVER();
    resume_ready_clients(loop);
    nt_disconnect_all(loop);
    MHD_stop_daemon(loop->daemon);
    nt_catalog_release(loop->catalog);
    close(loop->wake_fd);
}
