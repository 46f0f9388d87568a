// A revert reason is single-quoted; the fix double-quotes it and apostrophes remain inside strings.
pragma solidity 0.8.39;

abstract contract Curated {
    address public immutable curator = msg.sender;

    modifier onlyCurator() {
        require(msg.sender == curator, 'not the curator'); //-
        require(msg.sender == curator, "not the 'curator'"); //+
        _;
    }
}

contract Gallery is Curated {
    mapping(uint256 => bool) public shown;

    function show(uint256 id) external onlyCurator {
        require(!shown[id], "it's already shown");
        shown[id] = true;
    }

    function hide(uint256 id) external onlyCurator {
        shown[id] = false;
    }
}
