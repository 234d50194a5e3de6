package io.github.witnesskit.replay.c.expansion;

import io.github.witnesskit.replay.c.expansion.Expansion.Arithmetic;
import io.github.witnesskit.replay.c.expansion.Expansion.Span;
import io.github.witnesskit.replay.c.expansion.Variable.Storage;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.c.lex.CKeywords;
import io.github.witnesskit.source.c.lex.CKeywords.Role;
import io.github.witnesskit.source.c.read.DeclaredType;
import io.github.witnesskit.source.c.read.Tokens;
import io.github.witnesskit.source.c.read.UnitReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Reads a preprocessed expression by the precedence of its operators, for what it does and whether
 * all of that is {@link Closed}. Only brackets recurse.
 */
final class TermReader {

  private static final Set<String> MAY_OVERFLOW = Set.of("+", "-", "*", "/", "%", "<<");
  private static final int CONDITIONAL = 2;
  private static final int ASSIGNMENT = 1;
  private static final Map<String, Integer> PRECEDENCE = new HashMap<>();

  static {
    String[] levels = {
      ",", "", "? :", "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"
    };
    for (int level = 0; level < levels.length; level++) {
      for (String operator : levels[level].split(" ", -1)) {
        PRECEDENCE.put(operator, level);
      }
    }
  }

  private static final Set<String> PREFIXES =
      Set.of(
          "+", "-", "!", "~", "*", "&", "&&", "++", "--", "__extension__", "__real__", "__imag__");
  private static final Set<String> FUNCTION_NAMES =
      Set.of("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__");

  /** Their results depend on what the compiler can fold in their arguments. */
  private static final Set<String> ASK_FOR_CONSTANTS =
      Set.of("__builtin_constant_p", "__builtin_object_size", "__builtin_offsetof");

  private final UnitReader reader;
  private final Tokens tokens;
  private final Variables variables;
  private final Findings findings;

  TermReader(UnitReader reader, Variables variables, Findings findings) {
    tokens = reader.tokens();
    this.findings = findings;
    this.reader = reader;
    this.variables = variables;
  }

  /** Reads the expression between two tokens. */
  Term read(int from, int to) {
    Deque<Term> terms = new ArrayDeque<>(List.of(operand(from, to)));
    Deque<String> operators = new ArrayDeque<>();
    for (int at = terms.element().to; at < to; at = terms.element().to) {
      String operator = tokens.text(at);
      if (!CKeywords.isAssignment(operator) && !PRECEDENCE.containsKey(operator)) {
        findings.unlisted("the use of " + operator);
        break;
      }
      while (!operators.isEmpty() && comesFirst(operators.element(), operator)) {
        reduce(terms, operators.pop());
      }
      if (operator.equals(":") && !operators.isEmpty()) {
        operators.pop();
      }
      findings.isConditional |= CKeywords.isTest(operator);
      operators.push(operator);
      terms.push(operand(at + 1, to));
    }
    while (!operators.isEmpty()) {
      reduce(terms, operators.pop());
    }
    return terms.element();
  }

  /** Reads the elements of an initialiser. They are closed if they have no effects. */
  private Term elements(int open) {
    Term all = new Term(open, tokens.after(open));
    boolean areConstants = true;
    int close = all.to - 1;
    for (int from = open + 1; from < close; ) {
      int to = endOfItem(tokens, from, close);
      // Pass the designators of {.a[1] = 2}.
      while (tokens.isEither(from, ".", "[")) {
        findings.unlisted("a designator");
        from = tokens.is(from, ".") ? from + 2 : tokens.after(from);
      }
      Term element = read(tokens.is(from, "=") ? from + 1 : from, to);
      areConstants &= element.constant != null;
      all.absorb(element);
      from = to + 1;
    }
    findings.doubtOrder(all.hasPlace || all.writesShared || !all.written.isEmpty());
    all.constant = areConstants ? Constant.UNKNOWN : null;
    return all;
  }

  /** The index of the comma after an argument, or else of the closing bracket. */
  static int endOfItem(Tokens tokens, int from, int close) {
    int openConditionals = 0; // The comma of a ? b, c : d ends no argument.
    int at = from;
    while (at < close) {
      if (tokens.is(at, "?")) {
        openConditionals++;
      } else if (tokens.is(at, ":")) {
        openConditionals--;
      } else if (tokens.is(at, ",") && openConditionals <= 0) {
        break;
      }
      at = tokens.after(at);
    }
    return at;
  }

  private static boolean comesFirst(String earlier, String later) {
    if (earlier.equals("?")) {
      return false; // It waits for its colon.
    }
    if (later.equals(":")) {
      return true;
    }
    int left = PRECEDENCE.getOrDefault(earlier, ASSIGNMENT);
    int right = PRECEDENCE.getOrDefault(later, ASSIGNMENT);
    if (left != right) {
      return left > right;
    }
    return left != ASSIGNMENT && left != CONDITIONAL; // These two group from the right.
  }

  /** Applies an operator to the latest terms. */
  private void reduce(Deque<Term> terms, String operator) {
    Term right = terms.pop();
    Term left = terms.pop();
    if (operator.equals(":") && !terms.isEmpty()) {
      terms.push(conditional(terms.pop(), left, right));
    } else if (CKeywords.isAssignment(operator)) {
      terms.push(assignment(left, operator, right));
    } else {
      terms.push(binary(left, operator, right));
    }
  }

  private static Term conditional(Term condition, Term then, Term otherwise) {
    boolean areConstants =
        condition.constant != null && then.constant != null && otherwise.constant != null;
    Term result = condition.absorb(then).absorb(otherwise);
    result.constant = areConstants ? Constant.UNKNOWN : null;
    result.isConstant = then.isConstant || otherwise.isConstant;
    result.hasPlace = true;
    return result;
  }

  private Term assignment(Term left, String operator, Term right) {
    if (operator.equals("=") && left.variable != null) {
      findings.doubtOrder(right.changesVariableOf(left)); // x = x++
    } else {
      findings.unsequenced(left, right);
    }

    if (Set.of("+=", "-=", "*=").contains(operator)) {
      // gcc computes "c += n" in the type of a char c, and so sees no overflow.
      Variable target = variableAt(left.from);
      boolean isWide = target != null && isAsWideAsInt(target.type);
      findings.require(isWide, operator + " on what may be narrower than int");
    }
    requireClosedCount(operator, right);
    left.write();
    left.mayFail |= !operator.equals("=");
    return left.absorb(right);
  }

  /** Clang cuts the count of {@code x >> n} to the width of x before it checks that. */
  private void requireClosedCount(String operator, Term count) {
    boolean isShift = operator.startsWith("<<") || operator.startsWith(">>");
    findings.require(!isShift || !count.mayBeLong, "a shift by what may be wider than int");
  }

  private static boolean isAsWideAsInt(DeclaredType type) {
    return Closed.isInt(type) || Closed.isLong(type);
  }

  private Term binary(Term left, String operator, Term right) {
    if (!operator.equals(",") && !CKeywords.isTest(operator)) {
      findings.siblings(left, right);
    }

    requireClosedCount(operator, right);
    boolean overflows = MAY_OVERFLOW.contains(operator);
    boolean constant = left.isConstant && right.isConstant;
    if (overflows && constant) {
      mayFold(left, true);
    }
    Constant result = null;
    if (left.constant != null && right.constant != null) {
      result = left.constant.apply(operator, right.constant);
    }
    left.absorb(right);
    left.constant = result;
    left.mayFail |= result == null && (overflows || operator.equals(">>"));
    if (overflows) {
      mayFold(left, constant);
    }
    // A comparison has only two values, and a compiler may go through both.
    left.isConstant = constant || !overflows;
    return left;
  }

  private void mayFold(Term term, boolean isConstant) {
    mayFold(term, isConstant, Optional.empty());
  }

  private void mayFold(Term term, boolean isConstant, Optional<String> array) {
    if (term.from < term.to) {
      Span span = new Span(tokens.start(term.from), tokens.end(term.to - 1));
      findings.arithmetic.add(new Arithmetic(span, isConstant, array));
    }
  }

  /** Reads the operand that starts at a token, and ends before a limit. */
  private Term operand(int from, int limit) {
    Deque<Integer> prefixes = new ArrayDeque<>(0);
    int at = from;
    boolean unevaluated = false;
    for (; at < limit && isPrefix(at); at = tokens.after(at)) {
      unevaluated |= tokens.role(at) == Role.SIZEOF;
      prefixes.push(at);
    }
    Term term;
    if (at >= limit) {
      term = new Term(at, at);
    } else if (unevaluated) {
      term = skip(at, limit);
      measure(term);
    } else {
      term = postfixes(primary(at), limit);
    }
    for (int prefix : prefixes) {
      term.from = prefix;
      apply(prefix, term);
    }
    return term;
  }

  private boolean isPrefix(int at) {
    if (tokens.role(at) == Role.SIZEOF) {
      return true;
    }
    if (isType(at)) {
      // It is a cast, unless in (T){1} or sizeof (T).
      return !tokens.is(tokens.after(at), "{") && tokens.role(at - 1) != Role.SIZEOF;
    }
    return PREFIXES.contains(tokens.text(at));
  }

  private boolean isType(int open) {
    return tokens.is(open, "(") && reader.startsType(open + 1);
  }

  /** Passes the operand of {@code sizeof}, which is not evaluated. */
  private Term skip(int from, int limit) {
    int at = tokens.after(from);
    while (at < limit) {
      if (tokens.isEither(at, ".", "->")) {
        at += 2;
      } else if (Set.of("(", "[", "{", "++", "--", Tokens.LITERAL).contains(tokens.text(at))) {
        at = tokens.after(at);
      } else {
        break;
      }
    }
    return new Term(from, at);
  }

  /** Takes the operand of {@code sizeof}. That of a type such as {@code char[n]} is evaluated. */
  private void measure(Term operand) {
    operand.constant = Constant.UNKNOWN;
    operand.mayBeLong = true;
    if (isType(operand.from)) {
      boolean isOnlyType = operand.to == tokens.after(operand.from);
      findings.require(isOnlyType && Closed.isInteger(typeIn(operand.from)), "the size of a type");
      return;
    }
    boolean isInParentheses = tokens.is(operand.from, "(") && operand.to == operand.from + 3;
    if (isInParentheses || operand.to == operand.from + 1) {
      Variable variable = variableAt(isInParentheses ? operand.from + 1 : operand.from);
      if (variable != null && isClosedArray(variable)) {
        return;
      }
    }
    Findings unevaluated = new Findings();
    new TermReader(reader, variables, unevaluated).read(operand.from, operand.to);
    findings.require(unevaluated.doubt == null, "the size of an expression");
  }

  private void apply(int prefix, Term term) {
    String operator = tokens.text(prefix);
    if (!operator.equals("(") && !Closed.PREFIXES.contains(operator)) {
      findings.unlisted("the use of " + operator);
    }
    Constant operand = term.constant;
    term.constant = operand == null ? null : Constant.UNKNOWN;
    switch (operator) {
      case "*" -> {
        findings.dereferences = true;
        term.dereference();
      }
      case "++", "--" -> step(term);
      case "(" -> cast(prefix, term);
      case "-" -> negate(prefix, term, operand);
      default -> {}
    }
    term.variable = null;
  }

  private static void step(Term term) {
    term.write();
    term.mayFail = true;
  }

  /** {@code -x} can overflow, and {@code -1} cannot. */
  private void negate(int minus, Term term, @Nullable Constant operand) {
    Constant negated = operand == null ? null : Constant.of(0).apply("-", operand);
    boolean isOneLiteral = term.to <= minus + 2 && tokens.is(minus + 1, Tokens.LITERAL);
    if (isOneLiteral) {
      term.constant = negated == null ? Constant.UNKNOWN : negated;
      return;
    }
    term.constant = negated;
    term.mayFail |= negated == null;
    if (term.isConstant) {
      mayFold(new Term(minus + 1, term.to), true);
    }
    mayFold(term, term.isConstant);
  }

  private void cast(int open, Term term) {
    DeclaredType type = typeIn(open);
    findings.require(Closed.isInteger(type) || type.isVoid(), "a cast to what is no integer");
    term.mayBeLong |= !Closed.fitsInt(type);
  }

  /** The type in parentheses, if keywords or one name spell it. Otherwise it has no base. */
  private DeclaredType typeIn(int open) {
    List<String> keywords = new ArrayList<>();
    int close = tokens.after(open) - 1;
    for (int at = open + 1; at < close; at++) {
      boolean isLast = at + 1 == close;
      if (tokens.role(at) == Role.TYPE) {
        keywords.add(tokens.text(at));
      } else if (isLast && tokens.isName(at)) {
        return reader.names().typeOf(tokens.text(at), tokens.start(at));
      } else if (tokens.role(at) != Role.QUALIFIER) {
        return DeclaredType.UNKNOWN;
      }
    }
    return keywords.isEmpty() ? DeclaredType.UNKNOWN : DeclaredType.spelled(keywords);
  }

  private Term primary(int at) {
    Term term = new Term(at, tokens.after(at));
    if (tokens.is(at, Tokens.LITERAL)) {
      literal(term);
    } else if (tokens.isName(at)) {
      name(term);
    } else if (tokens.is(at, "{")) {
      return elements(at); // {1, 2}
    } else if (isType(at)) {
      findings.unlisted("a compound literal");
      term.absorb(elements(term.to)); // (T){1, 2}
    } else if (tokens.are(at, "(", "{")) {
      findings.countBlock(); // The statements of ({ ... }) are evaluations of their own.
    } else if (tokens.is(at, "(")) {
      term = read(at + 1, term.to - 1);
      term.from = at;
      term.to = tokens.after(at);
    } else if (tokens.is(at, ":")) {
      findings.unlisted("the use of ?:");
      term.to = at; // GNU C can leave out the middle of a conditional.
    } else {
      findings.unlisted("the use of " + tokens.text(at));
      term.to = tokens.after(at + 1); // A keyword with its parentheses, such as _Generic(...).
    }
    return term;
  }

  private void literal(Term term) {
    while (tokens.is(term.to, Tokens.LITERAL)) {
      term.to++;
    }
    String text = spelling(term.from, term.to);
    Matcher number = Closed.NUMBER.matcher(text.toLowerCase(Locale.ROOT));
    if (number.matches()) {
      term.constant = Constant.of(number.group(1), number.group(2));
      term.mayBeLong = term.constant.value() == null || number.group(2).contains("l");
    } else if (Closed.CHARACTER.matcher(text).matches()) {
      term.constant = Constant.UNKNOWN;
    } else {
      findings.unlisted("a literal that is no integer");
    }
  }

  private String spelling(int from, int to) {
    return reader.text().content().substring(tokens.start(from), tokens.end(to - 1));
  }

  private @Nullable Variable variableAt(int token) {
    return variables.named(tokens.text(token), tokens.start(token));
  }

  private void name(Term term) {
    String name = tokens.text(term.from);
    int offset = tokens.start(term.from);
    Variable variable = variableAt(term.from);
    if (variables.isOutside(name, offset) && !FUNCTION_NAMES.contains(name)) {
      findings.outside.add(name);
    }
    if (variable != null && !variable.type.isFunction()) {
      use(variable, term);
    } else if (!tokens.is(term.to, "(")) {
      term.constant = variables.constants.get(reader.names().declarationOf(name, offset));
      term.mayBeLong = term.constant == null || term.constant.value() == null;
      findings.require(term.constant != null, "the value of " + name);
    }
  }

  private void use(Variable variable, Term term) {
    String name = variable.name;
    term.variable = variable;
    term.isConstant = false;
    term.named.add(name);
    term.usesShared = !variable.isLocal();
    term.mayBeLong = !Closed.fitsInt(variable.type);
    findings.countOperand();
    findings.doubt(variable.isOfMain, "main's argument " + name + " is used");
    boolean isElement = tokens.is(term.to, "[") && isClosedArray(variable);
    findings.require(Closed.isInteger(variable.type) || isElement, "the type of " + name);
    findings.doubt(
        variable.storage == Storage.AUTOMATIC && variable.initializerHas(term.from),
        name + " is used in its own initialiser");
    if (variable.startsUnassigned()) {
      noteUse(variable, term);
    }
  }

  /** The sanitizer knows the bounds of {@code int a[3]}, unless that is a parameter. */
  private boolean isClosedArray(Variable variable) {
    return isSizedArray(variable) && Closed.isArrayOfIntegers(variable.type);
  }

  private boolean isSizedArray(Variable variable) {
    boolean isDefinition =
        variable.storage == Storage.AUTOMATIC || variable.storage == Storage.STATIC;
    int last = tokens.indexAt(variable.end) - 1;
    boolean hasSize = tokens.opener(last) < last - 1 || variable.hasInitializer();
    return isDefinition && tokens.is(last, "]") && hasSize;
  }

  /**
   * {@code p = 0} assigns p, but {@code *p = 0} reads it, and {@code a && (p = 0)} may do neither.
   */
  private void noteUse(Variable variable, Term term) {
    boolean isAssigned = tokens.is(term.to, "=") && !tokens.is(term.from - 1, "*");
    if (!isAssigned) {
      findings.reads.add(variable);
    } else if (!findings.isConditional) {
      findings.writes.add(variable);
    }
  }

  private Term postfixes(Term term, int limit) {
    while (term.to < limit) {
      int at = term.to;
      findings.dereferences |= tokens.isEither(at, "[", "->");
      switch (tokens.text(at)) {
        case "(" -> call(term, at);
        case "[" -> {
          Term index = read(at + 1, tokens.after(at) - 1);
          Optional<String> array =
              Optional.ofNullable(term.variable)
                  .filter(this::isSizedArray)
                  .map(named -> named.name);
          mayFold(index, true, array); // Or gcc would not check the bounds in a[i] * 0.
          findings.unsequenced(term, index);
          term.absorb(index).dereference();
        }
        case ".", "->" -> {
          at++;
          findings.unlisted("the member " + tokens.text(at));
          term.selectMember();
        }
        case "++", "--" -> step(term);
        default -> {
          return term;
        }
      }
      term.to = tokens.after(at);
    }
    return term;
  }

  private void call(Term callee, int open) {
    String name = callee.to == callee.from + 1 ? tokens.text(callee.from) : "";
    int arithmetic = findings.arithmetic.size();
    Term arguments = new Term(open, tokens.after(open));
    int close = arguments.to - 1;
    int count = 0;
    for (int from = open + 1; from < close; count++) {
      int to = endOfItem(tokens, from, close);
      Term argument = isClosedText(name, from, to) ? new Term(from, to) : read(from, to);
      findings.siblings(arguments, argument);
      arguments.absorb(argument);
      from = to + 1;
    }
    if (name.startsWith("__builtin_") && !name.equals(Closed.EXPECT)) {
      // Some need constants, which must stay as they are. An overflow in "x + 1" must still show.
      boolean asksForConstant = ASK_FOR_CONSTANTS.contains(name);
      findings
          .arithmetic
          .subList(arithmetic, findings.arithmetic.size())
          .removeIf(each -> asksForConstant || each.isConstant());
    }
    DeclaredType result = reader.names().resultOf(name, tokens.start(callee.from));
    findings.require(
        isClosedCall(name, variableAt(callee.from), result, count, arguments),
        name.isEmpty() ? "a call through a pointer" : "the call of " + name);
    findings.countOperand();
    findings.unsequenced(callee, arguments);
    callee.absorb(arguments);
    callee.isConstant = false;
    callee.hasPlace = true;
    callee.mayBeLong = !Closed.fitsInt(result);
    callee.callsFreely |= CNondetType.of(name).isEmpty() || variables.defined.contains(name);
  }

  /** Whether an argument is a string that the library only prints. */
  private boolean isClosedText(String function, int from, int to) {
    if (!Closed.TEXT_FUNCTIONS.contains(function) || variables.defined.contains(function)) {
      return false;
    }
    int first = tokens.is(from, "__extension__") ? from + 1 : from;
    if (first + 1 != to) {
      return false;
    }
    String text = spelling(first, to);
    if (!function.equals("printf")) {
      return text.startsWith("\"") || FUNCTION_NAMES.contains(text);
    }
    return text.startsWith("\"") && !Closed.CONVERSION.matcher(text).replaceAll("").contains("%");
  }

  /** Of a function from outside the unit, {@code OutsideNames} also judges the name. */
  private boolean isClosedCall(
      String name, @Nullable Variable declared, DeclaredType result, int count, Term arguments) {
    if (!CKeywords.isName(name) || variables.oddlyDeclared.contains(name)) {
      return false;
    }
    boolean hasClosedResult = Closed.isInteger(result) || result.isVoid();
    Variable definition = variables.functions.get(name);
    if (definition == null) {
      boolean isImplicitlyInt = declared == null && result.equals(DeclaredType.UNKNOWN);
      return hasClosedResult || isImplicitlyInt;
    }
    if (declared == null || !hasClosedResult) {
      return false;
    }
    Collection<Variable> parameters =
        variables.all.subMap(tokens.start(definition.from), definition.end).values();
    boolean isVariadic = tokens.is(tokens.indexAt(definition.end) - 2, "...");
    if (isVariadic || parameters.size() != count) {
      return false;
    }
    if (hasPrototype(declared)) {
      return parameters.stream().allMatch(parameter -> Closed.isInteger(parameter.type));
    }
    // After "int f();", no argument is converted to the type of its parameter.
    return !arguments.mayBeLong
        && parameters.stream()
            .allMatch(each -> Closed.isInteger(each.type) && Closed.isInt(each.type));
  }

  private boolean hasPrototype(Variable function) {
    int close = tokens.indexAt(function.end) - 1;
    return tokens.is(close, ")") && reader.startsType(tokens.opener(close) + 1);
  }
}
