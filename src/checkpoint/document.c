/* Loads a checkpoint's text, and checks that it is whole. */
#include "base/cause.h"
#include "base/scan.h"
#include "checkpoint/format.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The last line gives the size in 32 bits. A large file is read only if its title is right. */
static const uint64_t MOST_BYTES = UINT32_MAX, MOST_UNTITLED_BYTES = 256 << 20;

static const uint32_t CKSUM_POLYNOMIAL = 0x04c11db7;

static const char RESTORE[] = "restore it from a copy, or remove it to start again";
static const char OTHER[] = "name another file";

uint32_t grove_cksum(const char *bytes, size_t size) {
    uint32_t table[256], crc = 0;
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte << 24;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] << 1 ^ (table[byte] >> 31 ? CKSUM_POLYNOMIAL : 0);
    }
    for (size_t i = 0; i < size; i++)
        crc = crc << 8 ^ table[crc >> 24 ^ (unsigned char)bytes[i]];
    for (; size; size >>= 8)
        crc = crc << 8 ^ table[crc >> 24 ^ (size & 0xff)];
    return ~crc;
}

static grove_status refuse(const grove_document *document, const char *fault, const char *cure) {
    return GROVE_FAIL(GROVE_BAD_INPUT, "'%.700s' %s; %s", document->path, fault, cure);
}

static grove_status fail_to_read(const grove_document *document) {
    return GROVE_FAIL(GROVE_BAD_INPUT, "cannot read '%.700s': %s", document->path,
                      grove_cause_of(errno).text);
}

static grove_status read_whole(int file, grove_document *document) {
    struct stat facts;
    if (fstat(file, &facts) != 0)
        return fail_to_read(document);
    if (!S_ISREG(facts.st_mode))
        return refuse(document, "is not a regular file", OTHER);
    if ((uint64_t)facts.st_size > MOST_BYTES ||
        ((uint64_t)facts.st_size > MOST_UNTITLED_BYTES && !grove_is_checkpoint(document->path)))
        return refuse(document, "is too large to be a checkpoint", OTHER);
    const size_t size = (size_t)facts.st_size;
    document->text = calloc(size + 1, 1);
    if (!document->text)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of memory to read '%.700s'", document->path);
    for (ssize_t got = 1; got != 0 && document->size < size;) {
        got = read(file, document->text + document->size, size - document->size);
        if (got < 0 && errno != EINTR)
            return fail_to_read(document);
        document->size += got > 0 ? (size_t)got : 0;
    }
    return GROVE_OK;
}

static void drop_carriage_returns(grove_document *document) {
    char *text = document->text;
    size_t kept = 0;
    for (size_t i = 0; i < document->size; i++)
        if (text[i] != '\r' || text[i + 1] != '\n')
            text[kept++] = text[i];
    text[kept] = '\0';
    document->size = kept;
}

static grove_status check_title(const grove_document *document) {
    const char *at = document->text;
    const char *title = document->is_audit ? GROVE_AUDIT_TITLE : GROVE_FORMAT_TITLE;
    const uint32_t latest = document->is_audit ? GROVE_AUDIT_VERSION : GROVE_PIECE_VERSION;
    uint32_t version = 0;
    if (strncmp(at, title, document->size) == 0)
        return refuse(document, document->size ? "is cut short" : "is empty", RESTORE);
    if (!grove_scan_number_after(&at, title, &version) || !version)
        return refuse(document,
                      document->is_audit ? "holds other text" : "is not a grove checkpoint", OTHER);
    if (version > latest)
        return GROVE_FAIL(GROVE_BAD_INPUT,
                          "'%.700s' is from a later version of grove (format %u; this one reads "
                          "up to %u); use that version",
                          document->path, version, latest);
    return GROVE_OK;
}

/* Also takes the last line off. An editor may have dropped its end, or added blank lines. */
static grove_status check_sum(grove_document *document) {
    while (strspn(document->text + document->size - 1, " \t\r\n"))
        document->text[--document->size] = '\0'; /* down to the title at most */
    size_t body = document->size - 1;
    while (body > 0 && document->text[body - 1] != '\n')
        body--;
    const char *at = document->text + body;
    uint32_t crc = 0, size = 0;
    if (!grove_scan_text(&at, "cksum ") || !grove_scan_number(&at, &crc) ||
        !grove_scan_text(&at, " ") || !grove_scan_number(&at, &size) ||
        at != document->text + document->size)
        return refuse(document, "is cut short or altered: its last line is no checksum", RESTORE);
    if (crc != grove_cksum(document->text, body))
        return refuse(document, "has been altered: its checksum is wrong", RESTORE);
    if (size != body)
        return refuse(document, "is cut short or altered: its last line gives another size",
                      RESTORE);
    document->size = body;
    return GROVE_OK;
}

static grove_status split_lines(grove_document *document) {
    for (char *at = document->text; at < document->text + document->size; at++) {
        if (*at == '\n')
            *at = '\0';
        else if (*at < ' ' || *at > '~')
            return refuse(document, "holds a byte that is not printable ASCII", RESTORE);
    }
    document->job = document->text + strlen(document->text) + 1;
    if (!grove_scan_text(&document->job, "job "))
        return refuse(document, "names no job in its second line", RESTORE);
    return GROVE_OK;
}

grove_status grove_document_parse(grove_document *document) {
    if (document->size > MOST_BYTES)
        return refuse(document, "is too large to be a checkpoint", OTHER);
    drop_carriage_returns(document);
    GROVE_TRY(check_title(document));
    GROVE_TRY(check_sum(document));
    return split_lines(document);
}

grove_status grove_document_read(const char *path, grove_document *document) {
    *document = (grove_document){.path = path};
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a pipe would wait */
    if (file < 0)
        return fail_to_read(document);
    const grove_status status = read_whole(file, document);
    (void)close(file);
    return status;
}

grove_status grove_document_load(const char *path, grove_document *document) {
    GROVE_TRY(grove_document_read(path, document));
    return grove_document_parse(document);
}

bool grove_is_checkpoint(const char *path) {
    struct stat facts;
    char title[sizeof GROVE_FORMAT_TITLE] = "";
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return false;
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    const bool was_read = read(file, title, sizeof title - 1) > 0;
    (void)close(file);
    return was_read && strcmp(title, GROVE_FORMAT_TITLE) == 0;
}

void grove_document_free(grove_document *document) {
    free(document->text);
    *document = (grove_document){0};
}
