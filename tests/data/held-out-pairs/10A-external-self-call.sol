// Redirects are resolved by external calls to the contract itself, one frame per hop; the fix uses a loop.
pragma solidity 0.6.12;

contract Redirects {
    struct Page { address editor; uint256 movedTo; }
    Page[] public pages;

    function create() external returns (uint256) {
        pages.push(Page(msg.sender, 0));
        return pages.length - 1;
    }

    function move(uint256 id, uint256 to) external {
        require(pages[id].editor == msg.sender, "not editor");
        require(to > id && to < pages.length, "bad target");
        pages[id].movedTo = to;
    }

    function resolve(uint256 id) external view returns (uint256) {
        if (pages[id].movedTo != 0) return this.resolve(pages[id].movedTo); //-
        while (pages[id].movedTo != 0) id = pages[id].movedTo; //+
        return id;
    }

    function count() external view returns (uint256) {
        return pages.length;
    }
}
