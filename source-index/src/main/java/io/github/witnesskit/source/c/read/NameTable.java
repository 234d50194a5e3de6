package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.c.lex.CKeywords;
import io.github.witnesskit.source.c.read.Macros.Expansion;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The names of a file, and what each stands for at any offset. */
public final class NameTable {
  /** A longer name is not searched for the pieces that {@code ##} may have joined. */
  private static final int LONGEST_PASTED = 200;

  /** A declaration, in the block at some depth, and the one that it hides. */
  private record Declared(
      String name,
      Meaning meaning,
      DeclaredType type,
      int offset,
      int depth,
      @Nullable Declared hidden) {}

  final Macros macros = new Macros();

  private final Map<String, CNondetType> nondetFunctions = new TreeMap<>();
  private final NameHistory<Declared> declarations = new NameHistory<>();
  private final Deque<Declared> local = new ArrayDeque<>();

  /** The names in the bodies and arguments of macros, which may declare them. */
  private final Set<String> inMacros = new HashSet<>();

  /** Every word of the file, of its macros and of the headers that were read. */
  private final Set<String> spelled = new HashSet<>();

  private boolean pastes;
  private int openFrom = Integer.MAX_VALUE;
  private int depth;

  /** The furthest offset that was read. Parameters are read after what follows them. */
  private int reached;

  NameTable() {}

  /** From an offset on, any name may be declared by something that was not read. */
  void openFrom(int offset) {
    openFrom = Math.min(openFrom, offset);
  }

  /** Notes a word of the text, which may be the name of a nondet function. */
  void mention(String word) {
    spelled.add(word);
    Optional<CNondetType> named = CNondetType.of(word);
    if (named.isPresent()) {
      nondetFunctions.put(word, named.get());
    }
  }

  /** The nondet functions that are mentioned or declared anywhere, and have a known type. */
  public Map<String, CNondetType> nondetFunctions() {
    return Collections.unmodifiableMap(nondetFunctions);
  }

  void passToMacro(String word) {
    inMacros.add(word);
  }

  void define(Macro macro, int offset) {
    macros.define(macro, offset);
    for (String word : macro.words.keySet()) {
      mention(word);
      passToMacro(word);
    }
    spelled.add(macro.name);
    spelled.addAll(macro.spelled);
    if (macro.pastes) {
      pastes = true;
      openFrom(offset);
    }
  }

  void enterBlock() {
    depth++;
  }

  void leaveBlock(int offset) {
    reached = Math.max(reached, offset);
    depth--;
    while (!local.isEmpty() && local.element().depth > depth) {
      Declared ended = local.pop();
      declarations.put(ended.name, reached, ended.hidden);
    }
  }

  /** If a block declares a name with two types, as the branches of an #if can, it has neither. */
  void declare(String name, Meaning meaning, DeclaredType type, int offset) {
    reached = Math.max(reached, offset);
    Declared earlier = declarations.get(name, reached);
    DeclaredType agreed = contradicts(earlier, type) ? DeclaredType.UNKNOWN : type;
    Declared declared = new Declared(name, meaning, agreed, offset, depth, earlier);
    declarations.put(name, reached, declared);
    if (depth > 0) {
      local.push(declared);
    }
    if (CNondetType.isNondet(name)) {
      Optional<CNondetType> result = nondetTypeOf(name, reached);
      if (result.isPresent()) {
        nondetFunctions.put(name, result.get());
      }
    }
  }

  private boolean contradicts(@Nullable Declared earlier, DeclaredType type) {
    if (earlier == null || earlier.depth != depth) {
      return false;
    }
    return !earlier.type.isKnownToEqual(type);
  }

  public Meaning meaningOf(String name, int offset) {
    return macros.get(name, offset) == null ? declaredAs(name, offset) : Meaning.MACRO;
  }

  /**
   * What a name means to a witness. Unlike {@link #meaningOf}, this needs the whole file to be
   * read.
   */
  Meaning meaningInScope(String name, int offset) {
    if (macros.get(name, offset) != null) {
      return isImpure(name, offset) ? Meaning.IMPURE_MACRO : Meaning.MACRO;
    }
    Declared declared = declarations.get(name, offset);
    if (declared != null) {
      return declared.meaning;
    }
    if (inMacros.contains(name)) {
      return Meaning.UNKNOWN;
    }
    if (offset >= openFrom) {
      boolean isOnlyElsewhere = declares(name) && !mayComeFromOutside(name);
      return isOnlyElsewhere ? Meaning.OUT_OF_SCOPE : Meaning.UNKNOWN;
    }
    // A program may call __VERIFIER_assume, or a function of its compiler, and not declare it.
    boolean isImplicit =
        CKeywords.mayBePredefined(name) && spelled.contains(name) && !declares(name);
    return isImplicit || KnownNames.isPredefined(name) ? Meaning.UNKNOWN : Meaning.UNDECLARED;
  }

  /** Whether the file declares or defines a name, in any scope. */
  public boolean declares(String name) {
    return declarations.has(name) || macros.isEverDefined(name);
  }

  /** Whether the file, its compiler or a standard header may have a name. */
  public boolean mayHaveName(String name) {
    return spelled.contains(name) || mayComeFromOutside(name);
  }

  /** Whether the file or a standard header may have a member or a tag. */
  public boolean mayHavePart(String name) {
    if (spelled.contains(name) || mayBePasted(name)) {
      return true;
    }
    return isOpen() && KnownNames.isStandardPart(name);
  }

  /** Whether the compiler, a standard header or a {@code ##} may give the program a name. */
  private boolean mayComeFromOutside(String name) {
    if (KnownNames.isPredefined(name) || mayBePasted(name)) {
      return true;
    }
    return isOpen() && KnownNames.isStandard(name);
  }

  private boolean isOpen() {
    return openFrom != Integer.MAX_VALUE;
  }

  /** After {@code #define V(n) var_##n}, a name may be {@code var_x} or {@code var_1}. */
  private boolean mayBePasted(String name) {
    if (!pastes || name.length() > LONGEST_PASTED) {
      return pastes;
    }
    // The offsets in the name up to which it is a row of words and digits.
    BitSet joints = new BitSet();
    joints.set(0);
    for (int from = 0; from >= 0 && from < name.length(); from = joints.nextSetBit(from + 1)) {
      if (Character.isDigit(name.charAt(from))) {
        joints.set(from + 1);
      }
      for (int to = from + 1; to <= name.length(); to++) {
        boolean isPiece = to - from < name.length();
        if (isPiece && spelled.contains(name.substring(from, to))) {
          joints.set(to);
        }
      }
    }
    return joints.get(name.length());
  }

  /** Whether a macro, used without arguments, is known to assign or to call a function. */
  private boolean isImpure(String macro, int offset) {
    Expansion use = macros.expand(macro, false, offset);
    if (!use.isCertain()) {
      return false;
    }
    return use.assigns()
        || use.called().stream().anyMatch(name -> declaredAs(name, offset) == Meaning.FUNCTION);
  }

  /**
   * Whether a macro that is used at an offset joins tokens with {@code ##}, or uses one that does.
   */
  public boolean pastesTokens(String macro, int offset) {
    return macros.expand(macro, true, offset).pastes();
  }

  /** The meaning of a name, macros aside. */
  Meaning declaredAs(String name, int offset) {
    Declared declared = declarations.get(name, offset);
    if (declared != null) {
      return declared.meaning;
    }
    boolean mayBeDeclaredUnseen = offset >= openFrom || inMacros.contains(name);
    if (mayBeDeclaredUnseen || CKeywords.mayBePredefined(name)) {
      return Meaning.UNKNOWN;
    }
    return Meaning.UNDECLARED;
  }

  /** The offset with which a name's declaration was made, or -1. */
  public int declarationOf(String name, int offset) {
    Declared declared = declarations.get(name, offset);
    return declared == null ? -1 : declared.offset;
  }

  /** The type of a variable or function, or that for which a typedef stands. */
  public DeclaredType typeOf(String name, int offset) {
    Declared declared = declarations.get(name, offset);
    return declared == null ? DeclaredType.UNKNOWN : declared.type;
  }

  /**
   * What a function returns. A nondet function that was not declared has the competition's type.
   */
  public DeclaredType resultOf(String function, int offset) {
    Declared declared = declarations.get(function, offset);
    if (declared != null) {
      return declared.type.result();
    }
    Optional<CNondetType> named = CNondetType.of(function);
    return named.isPresent() ? DeclaredType.of(named.get()) : DeclaredType.UNKNOWN;
  }

  /** What a nondet function returns, as its declaration tells, or else its name. */
  Optional<CNondetType> nondetTypeOf(String function, int offset) {
    Optional<CNondetType> declared = resultOf(function, offset).asNondetType();
    return declared.isPresent() ? declared : CNondetType.of(function);
  }
}
