/* One escaper for each syntax. Those for shells give a single word that stands for exactly `text`. */
#pragma once

#include "base/text.h"

/* Plain words come back unquoted. */
const char *quote_sh(Arena *arena, const char *text);
const char *quote_fish(Arena *arena, const char *text);
const char *quote_csh(Arena *arena, const char *text);
/* Always quoted, since a bare word is a command there. */
const char *quote_powershell(Arena *arena, const char *text);
/* The same as an expression in ASCII, for output that PowerShell reads from a pipe in an old code page. */
const char *quote_powershell_ascii(Arena *arena, const char *text);
/* For a line of a batch file, with delayed expansion off. cmd has no way to quote a line end. */
const char *quote_batch(Arena *arena, const char *text);
const char *quote_tcl(Arena *arena, const char *text);
/* With %XX for each byte but letters, digits and "_-./"; and back. */
const char *quote_percent(Arena *arena, const char *text);
const char *unquote_percent(Arena *arena, const char *text);
/* For the command line of a Windows program, which splits it itself. Not for cmd. */
const char *quote_windows_argument(Arena *arena, const char *text);

/* For documents. But for Prometheus, which can escape a line end, they spell out control characters. */
/* The text of an element or a quoted attribute, in XML or HTML, as ASCII. */
const char *quote_markup(Arena *arena, const char *text);
/* Within a line or a table cell of GitHub's Markdown. */
const char *quote_markdown(Arena *arena, const char *text);
/* A whole field. What a spreadsheet would take for a formula gets an apostrophe in front. */
const char *quote_csv(Arena *arena, const char *text);
/* A label's value, with its quotes. */
const char *quote_prometheus(Arena *arena, const char *text);
