import pytest


def whole(make_decoder, data, _behind):
    return make_decoder().feed(data)


def byte_by_byte(make_decoder, data, _behind):
    decoder = make_decoder()
    return [item for index in range(len(data)) for item in decoder.feed(data[index : index + 1])]


def with_more_behind(make_decoder, data, behind):
    decoder = make_decoder()
    items = decoder.feed(data + behind[:3])
    assert [item.keyword.encode() for item in decoder.feed(behind[3:] + b"\r\n")] == [behind]
    return items


@pytest.fixture(params=[whole, byte_by_byte, with_more_behind])
def feed(request):
    """Decodes bytes in each of three ways. `behind` is a keyword that the decoder knows."""
    return request.param
