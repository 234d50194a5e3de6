package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.NondetType;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.c.read.CCall.Spelling;
import io.github.witnesskit.source.c.read.CConstruct.CStatement;
import io.github.witnesskit.source.c.read.Macros.Expansion;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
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
    int name = tokens.at++;
    Meaning meaning = reader.meaning(name);
    if (meaning == Meaning.MACRO) {
      notePossibleMacro(name);
      macro(name);
    } else if (meaning == Meaning.UNKNOWN) {
      notePossibleMacro(name);
    }
  }

  /** After {@code #include <a.h>}, the {@code ANY} of {@code x = ANY;} may hide a nondet call. */
  private void notePossibleMacro(int name) {
    if (reader.statement == null || CNondetType.isNondet(tokens.text(name))) {
      return;
    }
    int last = tokens.is("(") ? tokens.after(tokens.at) - 1 : name;
    CCall possible =
        new CCall(
            reader.home, tokens.start(name), tokens.end(last), tokens.text(name), Spelling.HIDDEN);
    possible.nondetType = NondetType.Unknown.NUMBER;
    if (reader.isOwn(possible)) {
      reader.possibleMacros.put(possible.start, possible);
    }
  }

  /** Reads a macro's arguments, and adds the calls that its body makes. */
  private void macro(int name) {
    int start = tokens.start(name);
    boolean hasArguments = tokens.is("(");
    Expansion expansion = reader.names.macros.expand(tokens.text(name), hasArguments, start);
    if (expansion.tests()) {
      reader.expressions.tests++;
    }
    if (hasArguments) {
      passToMacro(tokens.at);
      reader.expressions.arguments(reader.names.macros.get(tokens.text(name), start));
    }
    Spelling spelling = expansion.isAlias() ? Spelling.ALIAS : Spelling.HIDDEN;
    for (String function : expansion.called()) {
      if (reader.names.declaredAs(function, start) != Meaning.TYPE) {
        CCall call = add(start, function, spelling);
        if (call != null && function.equals(Macro.UNSPELLED)) {
          call.isPastLimit = expansion.isPastLimit();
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
    int pairs = tokens.parenthesesAround(first, open); // (f)(1) calls f.
    int callee = first + pairs;
    // A type can stand in the arguments of a macro, as in va_arg(list, T (*)(int)).
    if (reader.startsType(callee) || tokens.are(open + 1, "*", ")")) {
      return;
    }
    CCall call = add(tokens.start(first), functionName(callee, open - pairs), Spelling.DIRECT);
    if (call != null && call.startsThread()) {
      call.threadFunction = threadFunction(open);
    }
  }

  /** The one name between two indices; empty for a macro, or for more such as {@code s->f}. */
  private String functionName(int from, int to) {
    boolean isOneName = to == from + 1 && tokens.isName(from);
    if (!isOneName || reader.isMacro(from)) {
      return "";
    }
    return tokens.text(from);
  }

  /** The {@code f} of {@code pthread_create(&t, 0, f, 0)} or {@code thrd_create(&t, &f, 0)}. */
  private @Nullable String threadFunction(int open) {
    List<Integer> commas = new ArrayList<>();
    for (int at = open + 1; at < tokens.after(open); at = tokens.after(at)) {
      if (tokens.is(at, ",")) {
        commas.add(at);
      }
    }
    int expected = tokens.is(open - 1, "thrd_create") ? 2 : 3;
    if (commas.size() != expected) {
      return null; // A macro stands for several arguments.
    }
    int name = commas.get(expected - 2) + 1;
    if (tokens.is(name, "&")) {
      name++;
    }
    boolean isOneName = name + 1 == commas.get(expected - 1) && tokens.isName(name);
    if (isOneName && reader.meaning(name) == Meaning.FUNCTION) {
      return tokens.text(name);
    }
    return null;
  }

  /** Adds the call that ends with the last token. Outside functions, nothing is called. */
  private @Nullable CCall add(int start, String name, Spelling spelling) {
    if (reader.statement == null) {
      return null;
    }
    boolean isPointer = reader.names.declaredAs(name, start) == Meaning.VARIABLE;
    CCall call = new CCall(reader.home, start, tokens.end(), isPointer ? "" : name, spelling);
    call.result = reader.names.resultOf(name, start);
    if (CNondetType.isNondet(call.function)) {
      Optional<CNondetType> type = reader.names.nondetTypeOf(name, start);
      call.nondetType = type.isPresent() ? type.get() : NondetType.Unknown.NUMBER;
    }
    reader.add(call);
    latest = call;
    return call;
  }

  /** The call that is all of what was read from an index on, if it is known to have a type. */
  @Nullable CCall whole(int first, DeclaredType type) {
    if (latest == null || latest.isHidden()) {
      return null;
    }
    int pairs = tokens.parenthesesAround(first, tokens.at);
    boolean isAll =
        latest.start == tokens.start(first + pairs)
            && latest.end == tokens.end(tokens.at - pairs - 1);
    if (isAll && latest.result.isKnownToEqual(type)) {
      return latest;
    }
    return null;
  }

  /**
   * Takes the calls whose results the statement that was just read gives to variables, by the names
   * of those. The {@code x} of {@code int x = f(), y = x++;} does not count, as it is named again.
   */
  void assign(Map<String, CCall> calls, int first, Form form) {
    CStatement statement = reader.statement;
    if (calls.isEmpty() || statement == null) {
      return;
    }
    if (!reader.isSeamless(statement.start, tokens.end())) {
      return;
    }
    Set<String> seen = new HashSet<>();
    for (int i = first; i < tokens.at; i++) {
      String name = tokens.text(i);
      CCall call = calls.get(name);
      if (call == null) {
        continue;
      }
      boolean isFirstMention = seen.add(name);
      if (isFirstMention && reader.meaning(i) != Meaning.MACRO) {
        call.assignment = new Construct.Assignment(statement, name, form == Form.DECLARATION);
      } else {
        call.assignment = null;
      }
    }
  }
}
