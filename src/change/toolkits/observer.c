#include "change/toolkits/observer.h"

void observer_notice(const InstallObserver *observer, const char *line) {
    if (observer->notice) observer->notice(observer->data, line);
}

void observer_on_lock_wait(void *observer) {
    observer_notice(observer, "waiting for another cudaenv to finish");
}
