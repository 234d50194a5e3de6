package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.c.read.CCall.Spelling;
import io.github.witnesskit.source.c.read.CConstruct.CStatement;
import io.github.witnesskit.source.c.read.Macros.Expansion;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the calls that expressions hold, written out or in macros. */
final class CallReader {
  private final UnitReader reader;
  private final Tokens tokens;
  private @Nullable CCall latest;

  /** The index up to which tokens are known to be in a macro's arguments. */
  private int passed;

  CallReader(UnitReader reader, Tokens tokens) {
    this.reader = reader;
    this.tokens = tokens;
  }

  /** Reads a name in an expression. If it is a macro, also its arguments. */
  void name() {
    int first = tokens.at++;
    int start = tokens.start(first);
    boolean called = tokens.is("(");
    int end = tokens.end(called ? tokens.after(tokens.at) - 1 : first);
    Meaning meaning = reader.meaning(first);
    if ((meaning == Meaning.MACRO || meaning == Meaning.UNKNOWN)
        && !CNondetType.isNondet(tokens.text(first))) {
      CCall possible = new CCall(reader.home, start, end, tokens.text(first), Spelling.HIDDEN);
      possible.nondetType = CCall.ANY_NUMBER;
      if (reader.statement != null && reader.isOwn(possible)) {
        reader.possibleMacros.put(start, possible);
      }
    }
    if (meaning == Meaning.MACRO) {
      Expansion expansion = reader.names.macros.expand(tokens.text(first), called, start);
      reader.expressions.tests += expansion.tests() ? 1 : 0;
      if (called) {
        passToMacro(tokens.at);
        reader.expressions.group();
      }
      for (String function : expansion.called()) {
        if (reader.names.declaredAs(function, start) != Meaning.TYPE) {
          add(start, function, expansion.isAlias() ? Spelling.ALIAS : Spelling.HIDDEN);
        }
      }
    }
  }

  /** Notes the names in the group at an index, as a macro may declare them. */
  void passToMacro(int open) {
    for (passed = Math.max(passed, open); passed < tokens.after(open); passed++) {
      reader.names.passToMacro(tokens.text(passed));
    }
  }

  /** Takes the call that was just read, by the indices of its first token and its {@code (}. */
  void call(int first, int open) {
    int from = first;
    int to = open;
    while (tokens.is(from, "(") && tokens.after(from) == to) {
      from++;
      to--;
    }
    boolean named = to == from + 1 && tokens.isName(from) && reader.meaning(from) != Meaning.MACRO;
    // A type can stand in the arguments of a macro, as in va_arg(list, T (*)(int)).
    if (!reader.startsType(from) && !(tokens.is(open + 1, "*") && tokens.is(open + 2, ")"))) {
      add(tokens.start(first), named ? tokens.text(from) : "", Spelling.DIRECT);
      if (reader.statement != null && latest != null && latest.startsThread()) {
        latest.threadFunction = threadFunction(open);
      }
    }
  }

  /**
   * The last argument but one of the call that opens at an index, if it is {@code f} or {@code &f}.
   */
  private @Nullable String threadFunction(int open) {
    int from = open;
    int to = open;
    int commas = 0;
    for (int at = open + 1; at < tokens.after(open); at = tokens.after(at)) {
      if (tokens.is(at, ",")) {
        from = to;
        to = at;
        commas++;
      }
    }
    // With fewer arguments, a macro stands for several.
    boolean all = commas == (tokens.is(open - 1, "thrd_create") ? 2 : 3);
    int name = tokens.is(from + 1, "&") ? from + 2 : from + 1;
    return all && name + 1 == to && tokens.isName(name) && reader.meaning(name) == Meaning.FUNCTION
        ? tokens.text(name)
        : null;
  }

  private void add(int start, String name, Spelling spelling) {
    if (reader.statement == null) {
      return;
    }
    boolean pointer = reader.names.declaredAs(name, start) == Meaning.VARIABLE;
    CCall call = new CCall(reader.home, start, tokens.end(), pointer ? "" : name, spelling);
    call.result = reader.names.resultOf(name, start);
    if (CNondetType.isNondet(call.function)) {
      Optional<CNondetType> type = reader.names.nondetTypeOf(name, start);
      call.nondetType = type.isPresent() ? type.get() : CCall.ANY_NUMBER;
    }
    reader.add(call);
    latest = call;
  }

  /** The call that is all of what was read from an index on, if it is known to have a type. */
  @Nullable CCall whole(int first, DeclaredType type) {
    int from = first;
    int to = tokens.at;
    while (tokens.is(from, "(") && tokens.after(from) == to) {
      from++;
      to--;
    }
    return latest != null
            && latest.start == tokens.start(from)
            && latest.end == tokens.end(to - 1)
            && !latest.isHidden()
            && latest.result.isKnownToEqual(type)
        ? latest
        : null;
  }

  /**
   * Takes the calls whose results the statement that was just read gives to variables. One counts
   * if the statement names its variable nowhere else.
   */
  void assign(Map<String, CCall> calls, int first, boolean declares) {
    CStatement statement = reader.statement;
    if (calls.isEmpty() || statement == null || !reader.isSeamless(statement.start, tokens.end())) {
      return;
    }
    Set<String> seen = new HashSet<>();
    for (int i = first; i < tokens.at; i++) {
      String name = tokens.text(i);
      CCall call = calls.get(name);
      if (call != null) {
        boolean once = seen.add(name) && reader.meaning(i) != Meaning.MACRO;
        call.assignment = once ? new Construct.Assignment(statement, name, declares) : null;
      }
    }
  }
}
