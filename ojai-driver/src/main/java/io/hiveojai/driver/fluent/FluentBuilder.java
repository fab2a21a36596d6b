package io.hiveojai.driver.fluent;

import com.google.common.reflect.AbstractInvocationHandler;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Implements one of OJAI's fluent interfaces as a dynamic proxy. Those overload each method for
 * every type of value, and again for both types of path: {@code set} alone has 36 forms. A subclass
 * handles all forms of a name at once, in {@link #call}.
 *
 * <p>The subclass itself implements the interfaces that the fluent one extends, such as {@code
 * JsonString}. The proxy passes their methods on to it.
 *
 * @param <T> the fluent interface, all of whose own methods return the builder
 */
public abstract class FluentBuilder<T> extends AbstractInvocationHandler {
  private final Class<T> api;

  protected FluentBuilder(Class<T> api) {
    this.api = api;
  }

  /** Carries out a method that the fluent interface declares. Primitive arguments are boxed. */
  protected abstract void call(String name, Object[] args);

  protected final T newProxy() {
    return api.cast(Proxy.newProxyInstance(api.getClassLoader(), new Class<?>[] {api}, this));
  }

  /** The builder behind a proxy. Empty for an object that another driver has made. */
  protected static <B> Optional<B> behind(Object proxy, Class<B> builder) {
    InvocationHandler handler =
        Proxy.isProxyClass(proxy.getClass()) ? Proxy.getInvocationHandler(proxy) : null;
    return Optional.ofNullable(handler).filter(builder::isInstance).map(builder::cast);
  }

  @Override
  protected final @Nullable Object handleInvocation(
      Object proxy, Method method, @Nullable Object[] args) throws Throwable {
    if (method.getDeclaringClass() == api) {
      call(method.getName(), args);
      return proxy;
    }
    try {
      return method.invoke(this, args);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
