package io.github.witnesskit.source;

import io.github.witnesskit.InputException;
import io.github.witnesskit.source.CCall.Form;
import io.github.witnesskit.source.CLexer.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The macros that stand for a {@link CCall}, as far as a source has been read. */
final class CMacros {
  /** The function that a word calls, and how. */
  record Callee(String function, Form form) {}

  private final Function<String, Optional<SourceFile>> headers;
  private final Set<String> included = new HashSet<>();
  private final Map<String, Callee> macros = new HashMap<>();

  /** Takes the way from the name in an {@code #include} to a file of the task. */
  CMacros(Function<String, Optional<SourceFile>> headers) {
    this.headers = headers;
  }

  @Nullable Callee callee(String word) {
    return CCall.isListed(word) ? new Callee(word, Form.DIRECT) : macros.get(word);
  }

  /** Takes any directive, whose cursor stands on its name. Each header is read once. */
  void take(CLexer directive) {
    Deque<CLexer> open = new ArrayDeque<>();
    take(directive, open);
    while (!open.isEmpty()) {
      CLexer header = open.element();
      if (!CLiveTokens.next(header)) {
        open.pop();
      } else if (header.kind() == Kind.DIRECTIVE) {
        take(header.directive(), open);
      }
    }
  }

  private void take(CLexer directive, Deque<CLexer> open) {
    String name = directive.text();
    directive.next();
    if (name.equals("define") || name.equals("undef")) {
      define(directive);
    } else if (name.equals("include") && directive.kind() == Kind.STRING) {
      SourceFile header = headers.apply(CStrings.value(directive.text())).orElse(null);
      try {
        if (header != null && included.add(header.name())) {
          open.push(new CLexer(header.text().content()));
        }
      } catch (InputException e) {
        // It defines nothing. Whoever needs the file itself meets the problem, and reports it.
      }
    }
  }

  /** The cursor stands on the macro's name. */
  private void define(CLexer macro) {
    String name = macro.text();
    Set<String> functions = new HashSet<>();
    int others = -1;
    while (macro.next()) {
      Callee callee = callee(macro.text());
      if (callee != null) {
        functions.add(callee.function);
        others += callee.form == Form.HIDDEN ? 2 : 1;
      } else if (macro.nesting() == 0) {
        others++;
      }
    }
    if (functions.size() > 1) {
      functions.remove(CCall.REACH_ERROR); // A target is at the macro's statement in any case.
    }
    if (functions.size() == 1) {
      Form form = others == 0 ? Form.ALIAS : Form.HIDDEN;
      macros.put(name, new Callee(functions.iterator().next(), form));
    } else {
      macros.remove(name);
    }
  }
}
