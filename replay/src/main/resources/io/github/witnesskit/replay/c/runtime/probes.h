/* What an instrumented program calls. It includes nothing, and all its names are reserved.
 * A place, a reason and a function are numbers from Tables.java. */

/* Where the run is, and what leaves it open. */
void __wk_step(int place); /* Before a full expression. Threads take turns here. */
int __wk_call(void);
void __wk_return(int *caller);
void __wk_doubt(int reason);

/* Ends of a run. */
void __wk_error(int function);
void __wk_assume_fails(void);
void __wk_give_up(int reason);
void __wrap_abort(void);

/* What the stubs for undefined names have made up. */
void __wk_stub_gives_zero(void);
void __wk_stub_lacks_size(void);

/* Threads. */
void __wk_linger(void);
int __wk_atomic(void);
void __wk_atomic_end(int *unused);

/* A probe, in the order of its calls. */
void __wk_hold(int probe);
void __wk_visit(int probe, long long way, int flags);
int __wk_next(void);
void *__wk_evaluate(void);
int __wk_setjmp(void *) __asm__("_setjmp") __attribute__((__returns_twice__));
int __wk_can_access(const volatile void *start, long long bytes);
void __wk_answer(int holds);

/* After an answer, the value of one of the condition's variables. */
void __wk_show_signed(int name, long long value);
void __wk_show_unsigned(int name, unsigned long long value);
void __wk_show_real(int name, double value);
void __wk_show_nothing(int name, ...);

/* A nondet call: first its place, and then one of the two for its value. */
void __wk_site(int place);
int __wk_outside_site(int place, int is_used);
long long __wk_integer(int type, int width, int is_signed);
double __wk_real(int type, int is_float);

/* Only in a search's build: what counts as a comparison, and what does not. */
void __wk_index(long long index, long long length);
void __wk_near_limit(long long result, long long greatest); /* 0 for a type that cannot overflow. */
void __wk_mute(void);
void __wk_listen(void);

/* Only under valid-memtrack: the variables that can keep a block. Lifetimes.java shows their use. */
void __wk_statics(void *data, void *data_end, void *bss, void *bss_end);
void *__wk_local(const volatile void *start, unsigned long size, int scope_start, int scope_end, int has_value);
void __wk_sweep(int offset);
int __wk_enter(void);
void __wk_returning(const volatile void *value, unsigned long size);
void __wk_leave(int *first_of_caller);
void __wk_lose_sight(int reason);
