package io.github.witnesskit.replay.c.instrument;

import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.expansion.Expansion.Brace;
import io.github.witnesskit.replay.c.expansion.Expansion.Definition;
import io.github.witnesskit.replay.c.expansion.Expansion.Evaluation;
import io.github.witnesskit.replay.c.expansion.Expansion.Jump;
import io.github.witnesskit.replay.c.expansion.Expansion.Local;
import io.github.witnesskit.replay.c.expansion.Expansion.Piece;
import io.github.witnesskit.replay.c.expansion.Expansion.Scopes;
import io.github.witnesskit.replay.c.expansion.Expansion.Span;
import io.github.witnesskit.replay.c.instrument.Insertions.Stratum;
import io.github.witnesskit.replay.c.runtime.Tables;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Under valid-memtrack, tells losses.c which variables are alive, so that it can find the place at
 * which the last pointer to a block goes. The numbers in {@code __wk_local} and {@code __wk_sweep}
 * are offsets in the text.
 *
 * <pre>{@code
 * char *f(char *p) { char *q = p; return q; }
 *
 * char *f(char *p) {
 *   int __wk_frame __attribute__((__cleanup__(__wk_leave))) = __wk_enter();
 *   __wk_local(&p, sizeof p, 0, 43, 1);
 *   __wk_sweep(19), __wk_step(1);
 *   char *q = p, *__wk_local30 = __wk_local(&q, sizeof q, 17, 42, 1);
 *   __wk_sweep(32), __wk_step(2);
 *   return ({ __auto_type __wk_kept = q; __wk_returning(&__wk_kept, sizeof __wk_kept); __wk_kept; });
 *   __wk_sweep(41), __wk_step(3); // without the return, q would die at the brace
 * }
 * }</pre>
 */
final class Lifetimes {
  /**
   * For the start of the first unit. The program's static variables lie between these two labels
   * and the linker's own. Clang puts those of AddressSanitizer before them.
   */
  static final String STATICS =
      """
      __asm__(".pushsection .data; __wk_data: .popsection; .pushsection .bss; __wk_bss: .popsection");
      extern char __wk_data[], __wk_bss[], __wk_data_end[] __asm__("_edata"), __wk_bss_end[] __asm__("_end");
      __attribute__((__constructor__(101))) static void __wk_tell_statics(void) {
        __wk_statics(__wk_data, __wk_data_end, __wk_bss, __wk_bss_end);
      }
      """;

  /** They give memory that is no block and no variable, or end lives in no orderly way. */
  private static final Set<String> HIDING =
      Set.of(
          "alloca",
          "__builtin_alloca",
          "mmap",
          "mmap64",
          "sbrk",
          "brk",
          "shmat",
          "longjmp",
          "_longjmp",
          "siglongjmp",
          "__builtin_longjmp",
          "setcontext",
          "swapcontext");

  private final Expansion unit;
  private final Scopes scopes;
  private final Insertions insertions;
  private final Tables tables;

  /** The end of each initialiser in braces, by its start. */
  private final NavigableMap<Integer, Integer> lists = new TreeMap<>();

  Lifetimes(Expansion unit, Insertions insertions, Tables tables) {
    this.unit = unit;
    this.insertions = insertions;
    this.tables = tables;
    scopes = unit.scopes();
    for (Local local : scopes.locals()) {
      local
          .initialiser()
          .filter(value -> unit.text().charAt(value.start()) == '{')
          .ifPresent(list -> lists.put(list.start(), list.end()));
    }
  }

  /** For a program in which the variables are not followed at all. */
  static String blindFromStart(Tables tables) {
    String cause = "in a program with such variables as register ones";
    return "__attribute__((__constructor__(101))) static void __wk_blind(void) {"
        + loseSight(cause, tables)
        + ";}\n";
  }

  private static String loseSight(String cause, Tables tables) {
    return "__wk_lose_sight(" + tables.number("replay finds no lost block " + cause) + ")";
  }

  /** What comes before the {@code __wk_step} of an evaluation. */
  List<String> before(Evaluation evaluation) {
    List<String> code = new ArrayList<>();
    int start = evaluation.span().start();
    // In {malloc(4), f()}, the variable gets the block only after all elements.
    Map.Entry<Integer, Integer> list = lists.floorEntry(start);
    if (list == null || start >= list.getValue()) {
      // Main's closing brace is an evaluation too, and its locals live until that has begun.
      code.add(sweep(unit.text().charAt(start) == '}' ? start - 1 : start));
    }
    String at = Tables.describe(evaluation.place());
    evaluation.outside().stream()
        .filter(HIDING::contains)
        .forEach(name -> code.add(loseSight("after " + name + at, tables)));
    if (unit.hasCompoundLiteral(evaluation.span())) {
      code.add(loseSight("after the compound literal" + at, tables));
    }
    return code;
  }

  /** It comes after {@link Tracking}, so that a call ends before its caller's place is back. */
  void insert() {
    NavigableMap<Integer, Definition> functions = new TreeMap<>();
    for (Definition function : unit.functions()) {
      functions.put(function.body().start(), function);
      enter(function);
    }
    for (Piece statement : unit.statements()) {
      Map.Entry<Integer, Definition> function = functions.floorEntry(statement.span().start());
      if (function != null && !function.getValue().isVoid()) {
        statement.value().ifPresent(this::keepReturned);
      }
    }
    scopes.locals().forEach(this::declare);
    for (Brace brace : scopes.braces()) {
      Map.Entry<Integer, Definition> function = functions.floorEntry(brace.offset());
      boolean endsFunction =
          function != null && function.getValue().body().end() == brace.offset() + 1;
      // There, __wk_leave ends the locals.
      close(brace, endsFunction ? "" : ", " + sweep(brace.offset()));
    }
    for (Jump jump : scopes.jumps()) {
      String code = sweep(jump.statement().span().start()) + ", " + step(jump.place());
      insertions.before(jump.statement(), Stratum.LIFETIME, code);
    }
    for (Piece jump : scopes.overDeclarations()) {
      insertions.before(
          jump, Stratum.LIFETIME, loseSight("after a jump over a declaration", tables));
    }
  }

  private void enter(Definition function) {
    int start = function.body().start();
    insertions.atEntry(
        start, "int __wk_frame __attribute__((__cleanup__(__wk_leave))) = __wk_enter();");
    for (String parameter : function.parameters()) {
      insertions.atEntry(start, local(parameter, function.body(), 1) + ";");
    }
  }

  /** A further declarator fits also into the head of a {@code for}. */
  private void declare(Local local) {
    String call = local(local.name(), local.scope(), Tables.flag(local.initialiser().isPresent()));
    String declarator = ", *__wk_local" + local.declarator().end() + " = " + call;
    insertions.around(local.declarator(), Stratum.LIFETIME, "", declarator);
  }

  private static String local(String name, Span scope, int hasValue) {
    return "__wk_local(&"
        + name
        + ", sizeof "
        + name
        + ", "
        + scope.start()
        + ", "
        + scope.end()
        + ", "
        + hasValue
        + ")";
  }

  private void keepReturned(Span value) {
    if (!unit.hasCompoundLiteral(value)) {
      insertions.around(
          value,
          Stratum.LIFETIME,
          "({__auto_type __wk_kept = ((void) 0, ",
          "); __wk_returning(&__wk_kept, sizeof __wk_kept); __wk_kept;})");
    }
  }

  private void close(Brace brace, String endLocals) {
    int at = brace.offset();
    String code = sweep(at - 1) + ", " + step(brace.place()) + endLocals + ";";
    insertions.around(new Span(at, at + 1), Stratum.LIFETIME, code, "");
  }

  private static String sweep(int offset) {
    return "__wk_sweep(" + offset + ")";
  }

  private String step(Optional<SourceLine> place) {
    return "__wk_step(" + tables.place(place, Optional.empty()) + ")";
  }
}
