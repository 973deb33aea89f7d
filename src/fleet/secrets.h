#define secrets_new(...) NULL
#define secrets_hide_facts(...) (void)0
#define secrets_hide_findings(...) (void)0
