import random
import re

from PIL import Image

from scan.scans import scan


def scanned_map(path, lines):
    described = "\n".join(lines)
    if "only their corners" in described:
        rng = random.Random(4)
        spacing, shape = rng.uniform(110, 170), (rng.randint(5, 7), rng.randint(4, 6))
        image, *_ = scan(4, "ticks", spacing=spacing, shape=shape)
    else:
        image, *_ = scan(2, "lines", spacing=40, shape=(14, 12))
        scale = int(re.search(r"(\d+) pixels across", described)[1]) / 40
        image = image.resize((round(image.width * scale), round(image.height * scale)))
    if turned := re.search(r"turned by (\d+) degrees", described):
        image = image.rotate(int(turned[1]), Image.Resampling.BICUBIC)
    image.save(path, compress_level=1)


FORMS = {"a scanned map": scanned_map}
