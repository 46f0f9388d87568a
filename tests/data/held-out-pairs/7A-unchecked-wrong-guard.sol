// The unchecked subtraction is guarded by the cap and not by what is left; the fix guards the value subtracted from.
pragma solidity 0.8.39;

abstract contract Quotas {
    struct Quota { uint256 cap; uint256 left; }
    mapping(address => Quota) public quotas;

    function _consume(Quota storage q, uint256 litres) internal {
        require(litres <= q.cap, "over quota"); //-
        require(litres <= q.left, "over quota"); //+
        unchecked {
            q.left -= litres;
        }
    }
}

contract WaterRights is Quotas {
    address public immutable board = msg.sender;
    event Drawn(address indexed farm, uint256 litres);

    function allot(address farm, uint256 litres) external {
        require(msg.sender == board, "not board");
        quotas[farm] = Quota(litres, litres);
    }

    function draw(uint256 litres) external {
        _consume(quotas[msg.sender], litres);
        emit Drawn(msg.sender, litres);
    }
}
