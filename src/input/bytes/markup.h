/* Streams the elements and text of XML or HTML, with libxml2. It loads no DTD and no other file. */
#pragma once

#include "input/bytes/stream.h"

typedef struct {
    const char *name; /* without a prefix; in HTML, in lower case */
    int depth;        /* 1 for the root */
    const unsigned char **attributes;
    int attribute_count; /* -1 in HTML, where names and values alternate until a NULL */
} Element;

/* Empty if it is absent. */
Text element_attribute(const Element *element, const char *name);
/* The start of it, which is enough for any name. */
char *element_copy_attribute(const Element *element, const char *name);
/* Whether it is "1", "true" or "on"; in HTML, whether it is there at all. */
bool element_flag(const Element *element, const char *name);

static inline bool element_is(const Element *element, const char *name)
{
    return element->name[0] == name[0] && !strcmp(element->name, name);
}

/* Each may be NULL, and stops the reading by returning false. */
typedef struct {
    bool (*open)(void *user_data, const Element *element, JitaiError **error);
    bool (*close)(void *user_data, const Element *element, JitaiError **error);
    /* `line` is where the text ends. */
    bool (*text)(void *user_data, Text text, uint64_t line, JitaiError **error);
    void *user_data;
} MarkupHandler;

bool markup_read_xml(Stream *stream, const MarkupHandler *handler, JitaiError **error);

/* Broken HTML is mended, not refused. */
bool markup_read_html(Stream *stream, const MarkupHandler *handler, JitaiError **error);
