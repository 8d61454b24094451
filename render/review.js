// A review's additions to page.js: the graph's cursor, and the turning points.
const points = [...document.querySelectorAll("#points article")];
const states = JSON.parse(byId("prospects").dataset.states);
const course = byId("graph").firstChild;
const [left, pitch] = [Number(course.dataset.left), Number(course.dataset.pitch)];
const cursor = document.createElementNS(course.namespaceURI, "rect");
const size = { id: "cursor", width: Math.max(pitch, 2), height: "100%" };
for (const [name, value] of Object.entries(size)) cursor.setAttribute(name, value);
course.append(cursor);

function follow() {
  const index = points.findIndex((point) => Number(point.dataset.ply) === shown);
  setCurrent(points, index);
  cursor.setAttribute("x", left + shown * pitch);
  byId("prospects").textContent = states[shown];
  byId("aim").replaceChildren(...(index < 0 ? [] : [points[index].querySelector(".better g").cloneNode(true)]));
  if (index >= 0) byId("points").scrollTop = points[index].offsetTop - 40;
}

function jump(step) {
  const plies = points.map((point) => Number(point.dataset.ply)).sort((a, b) => a - b);
  const target = step > 0 ? plies.find((ply) => ply > shown) : plies.findLast((ply) => ply < shown);
  if (target !== undefined) show(target);
}

for (const point of points) point.firstChild.onclick = () => show(Number(point.dataset.ply));
course.onclick = (event) => {
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(course.getScreenCTM().inverse());
  show(Math.floor((x - left) / pitch));
};
document.addEventListener("keydown", (event) => {
  const step = { n: 1, p: -1 }[event.key];
  if (step && !event.altKey && !event.ctrlKey && !event.metaKey) jump(step);
});
byId("moves").querySelector("p").append(" ", t("N and P jump between turning points, where a dashed frame marks the better move."));
document.addEventListener("shown", follow);
follow();
