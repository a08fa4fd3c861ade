// Has what C++ adds to C. The tests know these values.
namespace cave {
struct Body {
  int x = 3;
};

struct Bat : Body {
  int speed = 2;

  void fly(const int &steps) {
    x += speed * steps; // method
  }
};

enum class Mood { Asleep, Flying };
Bat bat;
Mood mood = Mood::Flying;
} // namespace cave

extern "C" __attribute__((export_name("update"))) void update() {
  if (cave::mood == cave::Mood::Flying) cave::bat.fly(10);
}
