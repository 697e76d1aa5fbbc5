from PIL import Image


def picture(path, lines, width, height):
    Image.new("RGB", (int(width), int(height)), "tan").save(path)


FORMS = {r"a picture of (\d+) by (\d+) pixels": picture}
