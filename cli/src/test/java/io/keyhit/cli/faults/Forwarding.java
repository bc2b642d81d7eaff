package io.keyhit.cli.faults;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;

/** Stands in for an object, and lets a test come between it and its callers. */
record Forwarding(Object real, Interceptor interceptor) implements InvocationHandler {
    interface Call {
        Object proceed() throws Throwable;
    }

    interface Interceptor {
        Object intercept(Method method, Call call) throws Throwable;
    }

    static Object of(Object real, Interceptor interceptor, Class<?>... interfaces) {
        return Proxy.newProxyInstance(Forwarding.class.getClassLoader(), interfaces, new Forwarding(real, interceptor));
    }

    /** What an object stands in for, or else itself. */
    static Object unwrap(Object object) {
        return object instanceof Proxy && Proxy.getInvocationHandler(object) instanceof Forwarding forwarding
                ? forwarding.real()
                : object;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        return interceptor.intercept(method, () -> {
            try {
                return method.invoke(
                        real,
                        arguments == null
                                ? null
                                : Arrays.stream(arguments)
                                        .map(Forwarding::unwrap)
                                        .toArray());
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }
}
