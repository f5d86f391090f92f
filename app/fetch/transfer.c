#include "fetch/transfer.h"

#include "base/file.h"
#include "base/scratch.h"

#include <curl/curl.h>
#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <unistd.h>

static const long MOST_REDIRECTS = 10, PATIENCE_S = 30;

struct transfer {
    const struct transfer_desc *desc;
    int scratch; /* it has no name, so nothing is left however the program ends */
    int64_t received;
    struct error *err;
    char curl_message[CURL_ERROR_SIZE];
};

static size_t receive(char *bytes, size_t one G_GNUC_UNUSED, size_t size, void *context)
{
    struct transfer *transfer = context;
    int64_t expected = transfer->desc->download->bytes;
    if (transfer->received + (int64_t)size > expected)
        return error_set(transfer->err, "the server sent more than the %" G_GINT64_FORMAT " bytes expected", expected);
    if (!scratch_write(transfer->scratch, transfer->received, bytes, size, transfer->err))
        return 0;
    transfer->received += (int64_t)size;
    transfer->desc->report(transfer->desc->context, transfer->received);
    return size;
}

/* These must hold, or the transfer does not start. */
static CURLcode restrict_to_https(CURL *curl)
{
    CURLcode code = curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "https");
    return code ? code : curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "https");
}

static void set_options(CURL *curl, struct transfer *transfer)
{
    const char *authorities = g_getenv("SSL_CERT_FILE");
    if (authorities && *authorities)
        curl_easy_setopt(curl, CURLOPT_CAINFO, authorities);
    curl_easy_setopt(curl, CURLOPT_URL, transfer->desc->url);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "vitrine/" VITRINE_VERSION);
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, MOST_REDIRECTS);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, PATIENCE_S);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, PATIENCE_S);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 100L);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, transfer->curl_message);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, transfer);
}

static bool explain(CURLcode code, const struct transfer *transfer)
{
    const char *cause = *transfer->curl_message ? transfer->curl_message : curl_easy_strerror(code);
    switch (code) {
    case CURLE_WRITE_ERROR:
        return false;
    case CURLE_UNSUPPORTED_PROTOCOL:
        return error_set(transfer->err, "it leads to an address that is not HTTPS (%s)", cause);
    case CURLE_PEER_FAILED_VERIFICATION:
        return error_set(transfer->err, "%s; SSL_CERT_FILE can name a file of authorities to trust", cause);
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
        return error_set(transfer->err, "%s; check the network, or set https_proxy", cause);
    default:
        return error_set(transfer->err, "%s", cause);
    }
}

static bool perform(struct transfer *transfer)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    CURL *curl = curl_easy_init();
    CURLcode code = curl ? restrict_to_https(curl) : CURLE_FAILED_INIT;
    if (code == CURLE_OK) {
        set_options(curl, transfer);
        code = curl_easy_perform(curl);
    }
    curl_easy_cleanup(curl);
    curl_global_cleanup();
    return code == CURLE_OK || explain(code, transfer);
}

static bool verify(GMappedFile *file, const struct download *download, struct error *err)
{
    size_t size = g_mapped_file_get_length(file);
    if ((int64_t)size != download->bytes)
        return error_set(err, "the server sent %zu bytes, not the %" G_GINT64_FORMAT " expected", size,
                         download->bytes);
    g_autofree char *sum =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)g_mapped_file_get_contents(file), size);
    return g_str_equal(sum, download->sha256) ||
           error_set(err, "the checksum is wrong: SHA-256 is %s, not %s", sum, download->sha256);
}

/* An interruption waits for the copy, which has a temporary name meanwhile. */
static bool put_in_place(GMappedFile *file, const struct download *download, struct error *err)
{
    g_autofree char *path = download_path(download);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool ok = file_replace(path, g_mapped_file_get_contents(file), g_mapped_file_get_length(file), err);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return ok;
}

static bool keep(int scratch, const struct download *download, struct error *err)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(scratch, false, &failure);
    if (!file)
        return error_set(err, "%s", failure->message);
    return verify(file, download, err) && put_in_place(file, download, err);
}

bool transfer_run(const struct transfer_desc *desc, struct error *err)
{
    g_autofree char *folder = download_folder();
    if (g_mkdir_with_parents(folder, 0777) != 0 || access(folder, W_OK) != 0)
        return error_set(err, "cannot write in %s: %s", folder, g_strerror(errno));
    struct transfer transfer = {.desc = desc, .scratch = scratch_create(err), .err = err};
    if (transfer.scratch < 0)
        return false;
    bool ok = (perform(&transfer) && keep(transfer.scratch, desc->download, err)) || error_prefix(err, "%s", desc->url);
    close(transfer.scratch);
    return ok;
}

bool transfer_is_done(const struct download *download)
{
    g_autofree char *path = download_path(download);
    struct error ignored;
    g_autoptr(GMappedFile) file = file_check(path, NULL, &ignored) ? g_mapped_file_new(path, false, NULL) : NULL;
    return file && verify(file, download, &ignored);
}
