pragma solidity 0.8.30;

contract Walks {
    mapping(uint => uint) parent;

    function link(uint child, uint to) external {
        parent[child] = to;
    }

    function root(uint id) public view returns (uint) {
        if (parent[id] == 0) return id;
        return root(parent[id]); //~ low
    }

    function echo(uint n) external {
        if (n > 0) this.echo(n - 1); //~ low
    }

    // The depth is capped.
    function factorial(uint n) public pure returns (uint) {
        require(n <= 20);
        return n == 0 ? 1 : n * factorial(n - 1);
    }

    // It calls an overload, not itself.
    function scale(uint n) public pure returns (uint) {
        return scale(n, 2);
    }

    function scale(uint n, uint factor) public pure returns (uint) {
        return n * factor;
    }
}
