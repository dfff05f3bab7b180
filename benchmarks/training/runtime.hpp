// Python's lists and built-in functions, as the translated planner uses them.
// Nothing is freed: each call from Python starts again at the bottom of one block of memory.
#include <Python.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

static char *memory_top, *memory_floor;

template <class T> T *allocate(long count) {
  T *block = reinterpret_cast<T *>(memory_top);
  memory_top += (count * sizeof(T) + 15) & ~15UL;
  return block;
}
template <class T, class... A> T *make(A... fields) { return new (allocate<T>(1)) T(fields...); }

struct Empty {};

template <class T> struct List {
  struct Body { T *items; long size, room; } *body;

  List() = default;
  List(Empty) : List(0, 0) {}
  List(long size, long room) : body(make<Body>(allocate<T>(room), size, room)) {}
  const List *operator->() const { return this; }
  explicit operator bool() const { return body->size > 0; }
  T &operator[](long index) const { return body->items[index]; }
  T &from_end(long index) const { return body->items[body->size + index]; }
  T *data() const { return body->items; }
  long size() const { return body->size; }
  void append_(T item) const {
    if (body->size == body->room) {
      T *moved = allocate<T>(body->room = 2 * body->room + 16);
      std::copy_n(data(), size(), moved);
      body->items = moved;
    }
    body->items[body->size++] = item;
  }
  List slice(long first, long last) const {
    long count = std::max(0L, std::min(last, size()) - first);
    List part(count, count);
    std::copy_n(data() + first, count, part.data());
    return part;
  }
  void operator+=(List more) const { for (T item : more) append_(item); }
  List operator+(List more) const {
    List both(size() + more.size(), size() + more.size());
    std::copy_n(more.data(), more.size(), std::copy_n(data(), size(), both.data()));
    return both;
  }
  List operator*(long count) const {  // Of one item.
    List many(count, count);
    std::fill_n(many.data(), count, (*this)[0]);
    return many;
  }
  // As in Python, a loop also visits what is appended meanwhile.
  struct Cursor {
    Body *body;
    long index;
    T operator*() const { return body->items[index]; }
    void operator++() { index++; }
    bool operator!=(Empty) const { return index < body->size; }
  };
  Cursor begin() const { return {body, 0}; }
  Empty end() const { return {}; }
};

struct Range {
  long first, last;
  long size() const { return std::max(0L, last - first); }
  long operator*() const { return first; }
  void operator++() { first++; }
  bool operator!=(Empty) const { return first < last; }
  Range begin() const { return *this; }
  Empty end() const { return {}; }
};
static Range range_(long first, long last) { return {first, last}; }
static Range range_(long last) { return {0, last}; }

template <class... A> auto list_of(A... items) {
  using T = std::common_type_t<A...>;
  List<T> list(sizeof...(A), sizeof...(A));
  T *slot = list.data();
  ((*slot++ = items), ...);
  return list;
}
auto collect(auto items, auto is_wanted, auto convert) {
  List<decltype(convert(*items.begin()))> list(0, items.size());
  long count = 0;
  for (auto item : items)
    if (is_wanted(item)) list[count++] = convert(item);
  list.body->size = count;
  return list;
}
template <int I, class T> T &at(List<T> list) { return list[I]; }
template <int I, class... A> auto at(std::tuple<A...> tuple) { return std::get<I>(tuple); }
template <class T> T *last_of(List<T> list) { return list.data() + list.size(); }

bool has(auto list, auto item) { return std::find(list.data(), last_of(list), item) != last_of(list); }
long len_(auto list) { return list.size(); }
long int_(auto number) { return number; }
double float_(auto number) { return number; }
auto abs_(auto number) { return std::abs(number); }
static double sqrt_(double number) { return std::sqrt(number); }
static long floor_divide(long a, long b) { return a / b - (a % b < 0); }
template <class A, class B> std::common_type_t<A, B> min_(A a, B b) { return b < a ? b : a; }
template <class A, class B> std::common_type_t<A, B> max_(A a, B b) { return b > a ? b : a; }
auto min_(auto list) { return *std::min_element(list.data(), last_of(list)); }
auto max_(auto list) { return *std::max_element(list.data(), last_of(list)); }
static long sum_(List<long> list) {
  long total = 0;
  for (long item : list) total += item;
  return total;
}
auto sorted_(auto list) {
  list = list.slice(0, list.size());
  std::sort(list.data(), last_of(list));
  return list;
}
auto sorted_(auto list, auto key) {
  list = list.slice(0, list.size());
  std::stable_sort(list.data(), last_of(list), [&](auto a, auto b) { return key(a) < key(b); });
  return list;
}
// A heap this small is faster as a sorted list, with the least item last.
void settle(auto *items, long index) {
  auto item = items[index];
  for (; index && items[index - 1] < item; index--) items[index] = items[index - 1];
  items[index] = item;
}
void heapify_(auto heap) { for (long index : range_(heap.size())) settle(heap.data(), index); }
void heappush_(auto heap, auto item) {
  heap.append_(item);
  settle(heap.data(), heap.size() - 1);
}
auto heappop_(auto heap) { return heap[--heap.body->size]; }

// To and from Python.
static void read_into(PyObject *source, long &value) { value = PyLong_AsLong(source); }
static void read_into(PyObject *source, double &value) { value = PyFloat_AsDouble(source); }
static void read_into(PyObject *source, bool &value) { value = PyObject_IsTrue(source); }
template <class T> void read_into(PyObject *source, T *&object) { (object = make<T>())->read(source); }
template <class T> void read_into(PyObject *source, List<T> &list) {
  long size = PySequence_Fast_GET_SIZE(source);
  list = List<T>(size, size);
  for (long index : range_(size)) read_into(PySequence_Fast_GET_ITEM(source, index), list[index]);
}
template <class T> void read_field(PyObject *source, const char *name, T &value) {
  PyObject *field = PyObject_GetAttrString(source, name);
  read_into(field, value);
  Py_DECREF(field);
}
static PyObject *to_python(long value) { return PyLong_FromLong(value); }
static PyObject *to_python(double value) { return PyFloat_FromDouble(value); }
static PyObject *to_python(bool value) { return PyBool_FromLong(value); }
template <class T> PyObject *to_python(List<T> list) {
  PyObject *result = PyList_New(list.size());
  for (long index : range_(list.size())) PyList_SET_ITEM(result, index, to_python(list[index]));
  return result;
}
template <class... A> PyObject *to_python(std::tuple<A...> tuple) {
  PyObject *result = PyTuple_New(sizeof...(A));
  long index = 0;
  std::apply([&](A... items) { (PyTuple_SET_ITEM(result, index++, to_python(items)), ...); }, tuple);
  return result;
}
template <class R, class... A> PyObject *call_from_python(R (*function)(A...), PyObject *given) {
  memory_top = memory_floor;
  std::tuple<A...> arguments;
  long index = 0;
  std::apply([&](A &...each) { (read_into(PyTuple_GET_ITEM(given, index++), each), ...); }, arguments);
  return PyErr_Occurred() ? nullptr : to_python(std::apply(function, arguments));
}

// engine/cpu/planner/layers.py, whose long integers C++ neither has nor needs.
struct Layer {
  // So many units are summed at once, in the processor's registers.
  static const long BLOCK = 16;
  typedef long Half __attribute__((vector_size(BLOCK / 2 * sizeof(long)), aligned(16)));
  long units_;
  List<long> blocks;  // By block, then input, then unit.

  void read(PyObject *source) {
    List<List<long>> weights;
    read_field(source, "weights", weights);
    units_ = weights[0].size();
    blocks = Empty{};
    for (long first = 0; first < units_; first += BLOCK)
      for (auto row : weights)
        for (long unit : range_(first, first + BLOCK)) blocks.append_(unit < units_ ? row[unit] : 0);
  }
  List<long> apply_(List<long> inputs) {
    List<long> sums(units_, units_ + BLOCK);
    Half *weight = reinterpret_cast<Half *>(blocks.data());
    Half *sum = reinterpret_cast<Half *>(sums.data());
    for (long first = 0; first < units_; first += BLOCK) {
      Half low = {}, high = {};
      for (long input : inputs) low += input * *weight++, high += input * *weight++;
      *sum++ = low, *sum++ = high;
    }
    return sums;
  }
  List<long> pool_(List<List<double>> rows, long scale) {
    List<long> totals = list_of(0L) * units_;
    for (auto row : rows) {
      auto scaled = [&](double each) { return long(each * scale); };
      List<long> sums = apply_(collect(row, [](double) { return true; }, scaled));
      for (long unit : range_(sums.size())) totals[unit] += std::max(0L, sums[unit]);
    }
    return totals;
  }
};
