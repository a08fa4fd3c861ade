// The parts of C++ that C lacks: namespaces, base classes, references, templates and overloads.
extern "C" __attribute__((import_name("rect"))) void rect(int x, int y, unsigned width, unsigned height);

namespace cave {
enum class Mood : unsigned char { asleep, flying };

struct Body {
  int x, y;
};

template <typename T, int N> struct Ring {
  T items[N];
  int next;
  void push(const T &item) { items[next++ % N] = item; }
};

class Bat : public Body {
public:
  Mood mood;
  static int count;
  void move(int by) {
    x += by;
    rect(x, y, 8, 2); // draws
  }
};

int Bat::count = 1;
Bat bat = {{20, 30}, Mood::flying};
} // namespace cave

cave::Ring<short, 3> trail;

extern "C" __attribute__((export_name("update"))) void update() {
  cave::Bat &own = cave::bat;
  own.move(cave::Bat::count * 2);
  trail.push(own.x);
}
