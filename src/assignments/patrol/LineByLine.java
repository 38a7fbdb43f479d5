import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;

/**
 * Runs the class that its first argument names, and hands it the input a line at a time, as a keyboard does.
 * From a file, the first Scanner takes all the input, and a second finds none.
 */
public final class LineByLine extends InputStream {
    private final InputStream source = System.in;

    @Override
    public int read() throws IOException {
        return source.read();
    }

    @Override
    public int read(byte[] buffer, int start, int room) throws IOException {
        int length = 0;
        int next = 0;
        while (length < room && next != '\n' && (next = read()) >= 0) {
            buffer[start + length++] = (byte) next;
        }
        return length == 0 && next < 0 ? -1 : length;
    }

    public static void main(String[] args) throws Throwable {
        System.setIn(new LineByLine());
        Method main = Class.forName(args[0]).getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
