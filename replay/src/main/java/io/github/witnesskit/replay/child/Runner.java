package io.github.witnesskit.replay.child;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;

/**
 * The main class of the child JVM. This package is copied there and sees only the JDK. It has no
 * lambdas, as linking the first one takes longer than most tasks run.
 */
public final class Runner implements Thread.UncaughtExceptionHandler, Runnable {
  private final Session session;

  private Runner(Session session) {
    this.session = session;
  }

  /** The classes that the child needs. */
  public static List<Class<?>> classes() {
    return List.of(
        Runner.class,
        Session.class,
        Script.class,
        Script.Site.class,
        Script.Step.class,
        Inputs.class,
        Watchdog.class);
  }

  /**
   * Waits for the {@link Script} on standard input, and runs the program.
   *
   * @param args the log's path, and the process id of the parent
   */
  public static void main(String[] args) throws IOException {
    Watchdog.watch(Long.parseLong(args[1]));
    FileOutputStream log = new FileOutputStream(args[0]);
    Script script = Script.read(new DataInputStream(new BufferedInputStream(System.in)));
    Session session = new Session(script, log);
    Inputs.serve(session);
    Runner runner = new Runner(session);
    Thread.setDefaultUncaughtExceptionHandler(runner);
    Runtime.getRuntime().addShutdownHook(new Thread(runner, "witnesskit exit"));
    try {
      callMain(Class.forName(script.mainClass(), false, Runner.class.getClassLoader()));
      session.log("returned");
    } catch (InvocationTargetException e) {
      session.uncaught(e.getTargetException());
    } catch (ReflectiveOperationException e) {
      session.end("undecided", script.mainClass() + " has no main method that can be called");
    } catch (Error ofStaticInitialiser) {
      session.uncaught(ofStaticInitialiser);
    }
  }

  @Override
  public void uncaughtException(Thread thread, Throwable thrown) {
    session.uncaught(thrown);
  }

  /** Tells the program's {@code System.exit} from the JVM's own endings. */
  @Override
  public void run() {
    session.log("exited");
  }

  /** Since Java 25, main may lack its parameter, and be a method of an instance. */
  private static void callMain(Class<?> type) throws ReflectiveOperationException {
    Method main = null;
    for (Class<?> owner = type; owner != null && main == null; owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        List<Class<?>> parameters = List.of(method.getParameterTypes());
        if (method.getName().equals("main")
            && (parameters.isEmpty() ? main == null : parameters.equals(List.of(String[].class)))) {
          main = method;
        }
      }
    }
    if (main == null) {
      throw new NoSuchMethodException("main");
    }
    Class.forName(type.getName(), true, type.getClassLoader());
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.setAccessible(true);
    main.invoke(
        instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
  }
}
