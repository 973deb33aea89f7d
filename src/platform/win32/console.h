/* Sets the console up for UTF-8 and colour. */
#pragma once

/* The console is the shell's too, so it is put back as it was on exit and on Ctrl-C. */
void console_prepare(void);
